package io.perfscenario.internal.platform;

import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/** Tells {@link Reruns} of each launch. A class of its own also because tests may be unable to load the launcher. */
public final class RerunsEntry implements LauncherDiscoveryListener {
    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        if (!OlderJava.isRunning()) {
            Reruns.noteLaunch(request.getSelectorsByType(UniqueIdSelector.class));
        }
    }
}
