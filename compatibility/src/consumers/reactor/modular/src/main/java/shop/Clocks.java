package shop;

import java.time.InstantSource;

/** A kind of provider that only the module path supports. */
public class Clocks {
    public static InstantSource provider() {
        return InstantSource.system();
    }
}
