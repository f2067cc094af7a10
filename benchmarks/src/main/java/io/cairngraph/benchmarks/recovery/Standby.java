package io.cairngraph.benchmarks.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.server.CairnServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** A standby in a JVM of its own, so that its processor time is not the primary's. It is asked through its standard input. */
final class Standby implements AutoCloseable {
    private static final String ANSWER = "answer ";
    private static final String SUMMARY = "summary";
    private static final long PROBE_NANOS = 500_000;

    private final Process process;
    private final PrintStream questions;
    private final URI address;

    Standby(Jvm jvm, Path data, CairnServer primary) throws IOException {
        process = jvm.start(Standby.class.getName(), data, primary.port());
        questions = new PrintStream(process.getOutputStream(), true, UTF_8);
        address = URI.create(answer());
    }

    /** Arguments: a data folder, and the primary's port. */
    public static void main(String[] arguments) throws IOException {
        try (CairnServer server =
                Bank.serve(Path.of(arguments[0]), Map.of("cairn.server.follow", "localhost:" + arguments[1]))) {
            System.out.println(ANSWER + server.address());
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                System.out.println(ANSWER + answer(server.graph("g"), line));
            }
        }
    }

    private static long answer(CairnGraph graph, String question) {
        Bank bank = new Bank(graph);
        if (question.equals(SUMMARY)) {
            return bank.summary().hashCode();
        }
        while (bank.newest() < Long.parseLong(question)) {
            LockSupport.parkNanos(PROBE_NANOS);
        }
        return bank.newest();
    }

    private String answer() throws IOException {
        return process.inputReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith(ANSWER))
                .findFirst()
                .orElseThrow(() -> new IOException("The standby has ended; see its log in the work folder"))
                .substring(ANSWER.length());
    }

    /** Returns once its readers see a commit. */
    void await(long commit) throws IOException {
        questions.println(commit);
        answer();
    }

    boolean holdsTheSameAs(Bank bank) throws IOException {
        questions.println(SUMMARY);
        return Long.parseLong(answer()) == bank.summary().hashCode();
    }

    Duration processorTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    /** Returns how long that took. */
    Duration promote() throws IOException, InterruptedException {
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest request = HttpRequest.newBuilder(address.resolve("/replication/promote"))
                .POST(HttpRequest.BodyPublishers.ofString("{\"address\":\"" + address + "\"}"))
                .build();
        long start = System.nanoTime();
        HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(response.body());
        }
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public void close() {
        questions.close();
        process.onExit().join();
    }
}
