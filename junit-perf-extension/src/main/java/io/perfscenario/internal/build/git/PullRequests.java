package io.perfscenario.internal.build.git;

import io.perfscenario.internal.plan.Against;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a pull-request build by the variables that its CI system sets. */
public final class PullRequests {
    /** A variable whose value, where it matches, has the target as its first group. */
    private record Source(String variable, String pattern, String prefix) {
        static Source branch(String variable) {
            return new Source(variable, "(?:refs/heads/)?(.+)", "origin/");
        }

        static Source commit(String variable) {
            return new Source(variable, "(.+)", "");
        }

        Optional<Against> target(Map<String, String> environment) {
            Matcher value = Pattern.compile(pattern)
                    .matcher(environment.getOrDefault(variable, "").strip());
            return value.matches()
                    ? Optional.of(new Against(Against.Kind.GIT, prefix + value.group(1)))
                    : Optional.empty();
        }
    }

    private static final List<Source> SOURCES = List.of(
            Source.branch("GITHUB_BASE_REF"),
            // A merge queue. The commit in the name is the entry ahead, whose own check may have failed: a queue can
            // be set to merge a whole group if its last entry passes.
            new Source("GITHUB_REF", "refs/heads/gh-readonly-queue/(.+)/pr-\\d+-\\p{XDigit}+", "origin/"),
            // GitLab does not fetch the target branch, so its commits come first. The first is set only where HEAD is
            // a merge with the target, and there the diff's base would blame the request for the target's own changes.
            Source.commit("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"),
            Source.commit("CI_MERGE_REQUEST_DIFF_BASE_SHA"),
            Source.branch("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
            Source.branch("CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME"),
            Source.branch("CHANGE_TARGET"),
            Source.branch("ghprbTargetBranch"),
            Source.branch("SYSTEM_PULLREQUEST_TARGETBRANCH"),
            Source.commit("BITBUCKET_PR_DESTINATION_COMMIT"),
            Source.branch("BITBUCKET_PR_DESTINATION_BRANCH"),
            Source.branch("CODEBUILD_WEBHOOK_BASE_REF"),
            Source.branch("bamboo_repository_pr_targetBranch"),
            Source.branch("BUILDKITE_PULL_REQUEST_BASE_BRANCH"));

    private PullRequests() {}

    /** What a pull request, or an entry of a merge queue, would be merged into. */
    public static Optional<Against> target(Map<String, String> environment) {
        return SOURCES.stream()
                .flatMap(source -> source.target(environment).stream())
                .findFirst();
    }
}
