package io.perfscenario.internal.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.protocol.Invitation;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DoorTest {
    @Test
    void admitsOnlyTheCallerWithTheSecret() throws IOException {
        try (Door door = new Door()) {
            Invitation invitation = door.invitation(Path.of("scratch"));
            try (Socket stranger =
                            call(invitation, "0".repeat(invitation.secret().length()));
                    Socket fork = call(invitation, invitation.secret());
                    Socket admitted = door.admit(() -> true, Duration.ofMinutes(1))) {
                assertThat(admitted.getPort()).isEqualTo(fork.getLocalPort());
                assertThat(admitted.getLocalAddress().isLoopbackAddress()).isTrue();
                assertThat(stranger.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @Test
    void eachHasASecretOfItsOwn() throws IOException {
        try (Door one = new Door();
                Door other = new Door()) {
            assertThat(one.invitation(Path.of("a")).secret())
                    .isNotEqualTo(other.invitation(Path.of("a")).secret());
        }
    }

    private static Socket call(Invitation invitation, String secret) throws IOException {
        Socket socket = new Socket(Invitation.loopback(), invitation.port());
        socket.getOutputStream().write(secret.getBytes(UTF_8));
        return socket;
    }
}
