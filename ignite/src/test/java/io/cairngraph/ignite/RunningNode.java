package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.store.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A node that {@code cairn cluster} runs in a folder. Its process id is read each time, since it may start again. */
record RunningNode(Path folder) {
    private static final Pattern ELECTED = Pattern.compile("<cmg_group/[^>]*> become leader of group, term=(\\d+)");

    String name() {
        return NodeAddress.parse(read(folder.resolve("address"))).name();
    }

    /** Empty for a moment while it is being written. */
    String pid() {
        return read(folder.resolve("pid"));
    }

    /** The last term in which it led the founders; 0 if none. Only its log tells. */
    long lastTermAsLeader() {
        long term = 0;
        try {
            for (Path file : Folders.list(folder)) {
                if (file.getFileName().toString().matches("ignite-.*\\.log")) {
                    for (Matcher line = ELECTED.matcher(read(file)); line.find(); ) {
                        term = Math.max(term, Long.parseLong(line.group(1)));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return term;
    }

    void signal(String name) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + Long.parseLong(pid())).start();
            assertThat(kill.onExit().join().exitValue()).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void kill() {
        ProcessHandle process = ProcessHandle.of(Long.parseLong(pid())).orElseThrow();
        process.destroyForcibly();
        WithTwoServers.eventually(() -> !process.isAlive());
    }

    /** Since it last started. */
    boolean hasLogged(String part) {
        return timesLogged(part) > 0;
    }

    int timesLogged(String part) {
        return StringUtils.countMatches(read(folder.resolve("ignite-0.log")), part);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
