package shop;

public class SalePrices extends Prices {}
