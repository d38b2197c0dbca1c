package io.perfscenario.cli.check;

import io.perfscenario.internal.Digest;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.result.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps one comment of a GitHub pull request up to date. Whatever goes wrong is only said, and changes no verdict. */
public record PullRequestComment(Map<String, String> environment, String name) {
    private static final int PAGE = 100;
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    /** The comment of a deleted account has no user. */
    record Comment(long id, String body, Optional<User> user) {
        /** Anyone can write the marker, and could then edit the summary. A job's token writes as a bot. */
        boolean isOwn(String marker) {
            return body.startsWith(marker) && user.equals(Optional.of(new User("Bot")));
        }
    }

    record User(String type) {}

    record Text(String body) {}

    /** Returns a sentence on what it did. A pull request gets its first comment only if that is wanted. */
    public String put(String summary, boolean isWanted) {
        Matcher pull = Pattern.compile("refs/pull/(\\d+)/merge").matcher(variable("GITHUB_REF"));
        if (!pull.matches() || variable("GITHUB_TOKEN").isEmpty()) {
            return "No comment was posted: that needs the event pull_request, and a token in GITHUB_TOKEN.";
        }
        String marker = "<!-- perfscenario " + Digest.of(name).substring(0, 16) + " -->\n";
        String comments = pull.group(1) + "/comments";
        try {
            Optional<Comment> own = find(comments, marker);
            if (own.isEmpty() && !isWanted) {
                return "No comment was posted, since there is nothing to act on.";
            }
            send(
                    own.isPresent() ? "PATCH" : "POST",
                    own.map(comment -> "comments/" + comment.id()).orElse(comments),
                    HttpRequest.BodyPublishers.ofString(Json.plain(new Text(marker + summary))),
                    HttpResponse.BodyHandlers.discarding());
            return "The pull request's comment was " + (own.isPresent() ? "updated." : "posted.");
        } catch (IOException | InterruptedException | PerfException | IllegalArgumentException e) {
            // The message of a refused header would hold the token.
            return "No comment was posted: "
                    + (e instanceof PerfException
                            ? e.getMessage()
                            : e.getClass().getSimpleName() + ".") + " The verdict stands.";
        }
    }

    private Optional<Comment> find(String comments, String marker) throws IOException, InterruptedException {
        Path file = Files.createTempFile("perfscenario-comments", ".json");
        try {
            for (int page = 1; ; page++) {
                send(
                        "GET",
                        comments + "?per_page=" + PAGE + "&page=" + page,
                        HttpRequest.BodyPublishers.noBody(),
                        HttpResponse.BodyHandlers.ofFile(
                                file, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING));
                List<Comment> some = Json.readList(file, Comment.class, "a list of comments", comment -> comment);
                Optional<Comment> own =
                        some.stream().filter(comment -> comment.isOwn(marker)).findFirst();
                if (own.isPresent() || some.size() < PAGE) {
                    return own;
                }
            }
        } finally {
            Files.delete(file);
        }
    }

    private void send(String method, String path, HttpRequest.BodyPublisher body, HttpResponse.BodyHandler<?> answer)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(
                        variable("GITHUB_API_URL") + "/repos/" + variable("GITHUB_REPOSITORY") + "/issues/" + path))
                .header("Authorization", "Bearer " + variable("GITHUB_TOKEN"))
                .header("Accept", "application/vnd.github+json")
                .timeout(TIMEOUT)
                .method(method, body)
                .build();
        int status = HttpClient.newHttpClient().send(request, answer).statusCode();
        if (status / 100 != 2) {
            throw new PerfException("GitHub answered " + status + ". The job needs the permission pull-requests: write,"
                    + " which a pull request from a fork never gets.");
        }
    }

    private String variable(String key) {
        return environment.getOrDefault(key, "");
    }
}
