package io.cairngraph.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of one's own in a server's files folder, for what a load reads and an export writes. Closing deletes it. */
final class RemoteFiles implements AutoCloseable {
    private static final int PIECE_BYTES = 1 << 20;

    private final RemoteServer server;
    private final String folder = "transfer-" + UUID.randomUUID();
    private final Map<String, Path> localNames = new HashMap<>();

    RemoteFiles(RemoteServer server) throws IOException {
        this.server = server;
        send("PUT", folder + "/.keep", 0, new byte[0]);
    }

    /** A name on the server for a service to write to. It ends as the local one does, which may say its format. */
    String nameFor(Path local) throws IOException {
        String parent = folder + "/" + localNames.size();
        send("PUT", parent + "/.keep", 0, new byte[0]);
        String name = parent + "/" + local.toAbsolutePath().normalize().getFileName();
        localNames.put(name, local);
        return name;
    }

    /** Calls a service that gives one map. A failure speaks of the caller's files. */
    Map<?, ?> call(String service, Map<String, ?> parameters) throws IOException {
        try {
            return (Map<?, ?>) server.call(service, parameters).get(0);
        } catch (IOException e) {
            throw new IOException(inLocalNames(String.valueOf(e.getMessage())), e);
        }
    }

    String inLocalNames(String text) {
        String result = text;
        for (Map.Entry<String, Path> name : localNames.entrySet()) {
            result = result.replaceAll(
                    "(/[^\\s\"]*)?" + Pattern.quote(name.getKey()),
                    Matcher.quoteReplacement(name.getValue().toString()));
        }
        return result;
    }

    /** Sends a file or a whole folder, and returns its name on the server. */
    String upload(Path local) throws IOException {
        String name = nameFor(local);
        try (Stream<Path> tree = Files.walk(local.toRealPath())) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                uploadFile(
                        file,
                        Files.isDirectory(local)
                                ? name + "/" + local.toRealPath().relativize(file)
                                : name);
            }
        }
        return name;
    }

    private void uploadFile(Path file, String name) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            long offset = 0;
            byte[] piece;
            do {
                piece = in.readNBytes(PIECE_BYTES);
                send("PUT", name, offset, piece);
                offset += piece.length;
            } while (piece.length == PIECE_BYTES);
        }
    }

    /** Fetches a file or a whole folder. A local file is replaced only once its successor is whole. */
    List<Path> download(String name, Path local) throws IOException {
        var first = send("GET", name, 0, null);
        if (!first.isJson()) {
            downloadFile(name, first.body(), local);
            return List.of(local.normalize());
        }
        List<Path> written = new ArrayList<>();
        for (String file : List.of(Json.MAPPER.readValue(first.body(), String[].class))) {
            Path target = local.resolve(file).normalize();
            if (!target.toAbsolutePath()
                    .normalize()
                    .startsWith(local.toAbsolutePath().normalize())) {
                throw new IOException("The server listed a file outside its folder: " + file);
            }
            downloadFile(
                    name + "/" + file, send("GET", name + "/" + file, 0, null).body(), target);
            written.add(target);
        }
        return written;
    }

    private void downloadFile(String name, byte[] firstPiece, Path local) throws IOException {
        Files.createDirectories(local.toAbsolutePath().resolve("..").normalize());
        Path partial = local.resolveSibling(local.getFileName() + "." + folder);
        try {
            try (OutputStream out = Files.newOutputStream(partial)) {
                long offset = 0;
                for (byte[] piece = firstPiece;
                        piece.length > 0;
                        piece = send("GET", name, offset, null).body()) {
                    out.write(piece);
                    offset += piece.length;
                }
            }
            Files.move(partial, local, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private RemoteServer.Response send(String method, String name, long offset, byte @Nullable [] body)
            throws IOException {
        String encoded = URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
        return server.send(method, "/files/" + encoded + "?offset=" + offset, body, "*/*");
    }

    @Override
    public void close() throws IOException {
        send("DELETE", folder, 0, null);
    }
}
