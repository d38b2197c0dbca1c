package io.perfscenario.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A headless browser with one tab, driven over the DevTools protocol. */
final class Chromium {
    private static final int PATIENCE_SECONDS = 120;

    private final Process process;
    private final BlockingQueue<JsonObject> inbox = new LinkedBlockingQueue<>();
    private final List<JsonObject> events = new ArrayList<>();
    private final WebSocket socket;
    private String session;
    private int lastId;

    static Optional<Path> onPath() {
        return Stream.of("chromium", "chromium-browser")
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    Chromium(Path program, Path profile) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--no-sandbox");
        }
        Path log = profile.resolve("browser.log");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(address(log), new Receiver())
                    .get();
            String tab = call("Target.createTarget", Map.of("url", "about:blank"))
                    .get("targetId")
                    .getAsString();
            session = call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
                    .get("sessionId")
                    .getAsString();
            for (String domain : List.of("Page", "Network", "Log", "Runtime")) {
                call(domain + ".enable", Map.of());
            }
        } catch (Exception | AssertionError e) {
            process.destroy();
            throw e;
        }
    }

    void open(Path file, int width, String colourScheme) throws Exception {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
        events.clear();
        call("Page.navigate", Map.of("url", file.toUri().toString()));
        while (events("Page.loadEventFired").isEmpty()) {
            events.add(next());
        }
    }

    JsonElement evaluate(String script) throws Exception {
        JsonObject answer = call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true));
        assertThat(answer.get("exceptionDetails")).isNull();
        return answer.getAsJsonObject("result").get("value");
    }

    /** What was requested since the page was opened, the page included. */
    List<String> requests() {
        return events("Network.requestWillBeSent").stream()
                .map(event -> event.getAsJsonObject("params")
                        .getAsJsonObject("request")
                        .get("url")
                        .getAsString())
                .toList();
    }

    /** All that the console would show, and any dialog. */
    List<JsonObject> complaints() {
        return events(
                "Log.entryAdded",
                "Runtime.consoleAPICalled",
                "Runtime.exceptionThrown",
                "Page.javascriptDialogOpening");
    }

    void screenshot(Path file, int width) throws Exception {
        int height =
                Math.min(2400, evaluate("document.documentElement.scrollHeight").getAsInt());
        Map<String, Integer> clip = Map.of("x", 0, "y", 0, "width", width, "height", height, "scale", 1);
        JsonObject image = call("Page.captureScreenshot", Map.of("captureBeyondViewport", true, "clip", clip));
        Files.write(file, Base64.getDecoder().decode(image.get("data").getAsString()));
    }

    void quit() throws InterruptedException {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroy();
        if (!process.waitFor(20, TimeUnit.SECONDS)) {
            process.destroyForcibly();
        }
        children.forEach(ProcessHandle::destroyForcibly);
    }

    private List<JsonObject> events(String... methods) {
        return events.stream()
                .filter(event -> List.of(methods).contains(event.get("method").getAsString()))
                .toList();
    }

    private URI address(Path log) throws Exception {
        Pattern listening = Pattern.compile("DevTools listening on (ws://\\S+)\\s");
        for (int i = 0; i < PATIENCE_SECONDS * 10 && !process.waitFor(100, TimeUnit.MILLISECONDS); i++) {
            Matcher found = listening.matcher(Files.readString(log));
            if (found.find()) {
                return URI.create(found.group(1));
            }
        }
        throw new AssertionError("Chromium did not start:\n" + Files.readString(log));
    }

    private JsonObject call(String method, Map<String, ?> parameters) throws Exception {
        Map<String, Object> request = new HashMap<>(Map.of("id", ++lastId, "method", method, "params", parameters));
        request.put("sessionId", session);
        socket.sendText(new Gson().toJson(request), true).get();
        JsonObject message = next();
        for (; !message.has("id"); message = next()) {
            events.add(message);
        }
        assertThat(message.get("error")).as(method).isNull();
        return message.getAsJsonObject("result");
    }

    private JsonObject next() throws InterruptedException {
        return Objects.requireNonNull(inbox.poll(PATIENCE_SECONDS, TimeUnit.SECONDS), "Chromium does not answer");
    }

    private final class Receiver implements WebSocket.Listener {
        private final StringBuilder message = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
                inbox.add(JsonParser.parseString(message.toString()).getAsJsonObject());
                message.setLength(0);
            }
            from.request(1);
            return null;
        }
    }
}
