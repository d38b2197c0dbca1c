module shop {
    exports shop;

    uses shop.Prices;
    uses java.time.InstantSource;

    provides shop.Prices with shop.SalePrices;
    provides java.time.InstantSource with shop.Clocks;
}
