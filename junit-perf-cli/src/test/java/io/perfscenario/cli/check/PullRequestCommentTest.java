package io.perfscenario.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a mock of GitHub's API on the loopback address. */
class PullRequestCommentTest {
    private static final String COMMENTS = "/repos/shop/shop/issues/7/comments";

    /** Each is the JSON that was sent, with a comment's number as its place. */
    private final List<String> comments = new CopyOnWriteArrayList<>(Collections.nCopies(120, "{\"body\": \"Nice\"}"));

    private final Map<String, String> environment = new HashMap<>(
            Map.of("GITHUB_REF", "refs/pull/7/merge", "GITHUB_REPOSITORY", "shop/shop", "GITHUB_TOKEN", "writer"));
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        environment.put(
                "GITHUB_API_URL", "http://127.0.0.1:" + server.getAddress().getPort());
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
        String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        int last = Integer.parseInt(request.replaceAll(".*\\D(\\d+)\\D*", "$1"));
        int status = 200;
        String answer = "{}";
        if (request.startsWith("GET " + COMMENTS + "?per_page=100&")) {
            answer = IntStream.range(100 * (last - 1), Math.min(comments.size(), 100 * last))
                    .mapToObj(id -> "{\"id\": " + id + ", \"user\": " + user(id) + ", "
                            + comments.get(id).substring(1))
                    .collect(Collectors.joining(",", "[", "]"));
        } else if (!exchange.getRequestHeaders().getFirst("Authorization").equals("Bearer writer")) {
            status = 403;
        } else if (request.equals("POST " + COMMENTS)) {
            comments.add(sent);
        } else if (request.startsWith("PATCH /repos/shop/shop/issues/comments/")) {
            comments.set(last, sent);
        } else {
            status = 404;
        }
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(answer.getBytes(UTF_8));
        exchange.close();
    }

    /** People wrote the comments that were there at first, and one of them has left. */
    private static String user(int id) {
        return id == 0 ? "null" : id < 120 ? "{\"type\": \"User\"}" : "{\"type\": \"Bot\"}";
    }

    private String put(String name, String summary, boolean isWanted) {
        return new PullRequestComment(environment, name).put(summary, isWanted);
    }

    @Test
    void aPushThatLeavesNoResultsReplacesTheEarlierVerdict(@TempDir Path empty) throws Exception {
        put("shop", "passed", true);
        ProcessBuilder report = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "io.perfscenario.cli.Main",
                "report",
                empty.toString(),
                "--name=shop",
                "--comment");
        report.environment().putAll(environment);

        assertThat(report.start().waitFor()).isEqualTo(2);
        assertThat(comments).hasSize(121).last().asString().contains("has no verdict");
    }

    @Test
    void aCommentIsPostedOnlyForSomethingToActOnAndThenKeptUpToDate() {
        assertThat(put("shop", "Passed", false)).contains("nothing to act on");
        assertThat(comments).hasSize(120);

        assertThat(put("shop", "❌ Regressed", true)).endsWith("posted.");
        assertThat(put("search", "Error", true)).endsWith("posted.");
        assertThat(put("shop", "✅ \"Passed\"", false)).endsWith("updated.");

        assertThat(comments).hasSize(122);
        assertThat(comments.get(120)).contains("✅ \\\"Passed\\\"");
        assertThat(comments.get(121)).contains("Error");
    }

    @Test
    void aPersonsCommentWithTheMarkerIsLeftAlone() {
        put("shop", "Passed", true);
        String copied = comments.remove(120);
        comments.set(5, copied);

        assertThat(put("shop", "Regressed", true)).endsWith("posted.");

        assertThat(comments.get(5)).isEqualTo(copied);
        assertThat(comments).hasSize(121).last().asString().contains("Regressed");
    }

    @Test
    void withoutThePermissionOrTheServerItOnlySaysSo() {
        environment.put("GITHUB_TOKEN", "reader");
        assertThat(put("shop", "Regressed", true)).contains("403", "pull-requests: write", "The verdict stands.");

        environment.put("GITHUB_TOKEN", "secret\n");
        assertThat(put("shop", "Regressed", true))
                .contains("The verdict stands.")
                .doesNotContain("secret");

        environment.put("GITHUB_REF", "refs/heads/main");
        assertThat(put("shop", "Regressed", true)).contains("needs the event pull_request");
        assertThat(comments).hasSize(120);
    }
}
