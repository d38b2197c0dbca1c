package jdk.test.whitebox;

import java.lang.reflect.Executable;

/** HotSpot binds these methods in a boot class of this name, under {@code -XX:+WhiteBoxAPI}. */
public final class WhiteBox {
    private static final int C1 = 1;

    static {
        registerNatives();
    }

    private static native void registerNatives();

    private native boolean isIntrinsicAvailable0(Executable method, Executable caller, int level);

    public boolean isIntrinsicOfC1(Executable method) {
        return isIntrinsicAvailable0(method, null, C1);
    }
}
