package io.cairngraph.server;

import static io.cairngraph.server.RawSocket.request;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A server in a JVM of its own, for what depends on its heap or its limits. */
final class ServerProcess implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final int port;
    private final Process process;

    /** @param launcher words that come before the {@code java} command */
    ServerProcess(List<String> launcher, Path data, String heap, String... settings) throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
                "-cp",
                System.getProperty("java.class.path"),
                ServerProcess.class.getName(),
                data.toString()));
        command.addAll(List.of(settings));
        process = new ProcessBuilder(command).start();
        port = Integer.parseInt(process.inputReader(UTF_8).readLine());
    }

    public static void main(String[] arguments) throws IOException {
        TestServer server = new TestServer(Path.of(arguments[0]), Arrays.copyOfRange(arguments, 1, arguments.length));
        System.out.println(server.server.port());
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }

    HttpResponse<String> get(String path) {
        return send(HttpRequest.newBuilder(URI.create("http://localhost:" + port + path)));
    }

    HttpResponse<String> post(String script, Map<String, ?> bindings) {
        String body = TestServer.JSON
                .valueToTree(Map.of("gremlin", script, "bindings", bindings))
                .toString();
        return send(HttpRequest.newBuilder(URI.create("http://localhost:" + port + "/gremlin"))
                .header("Accept", TestServer.PLAIN_JSON)
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
