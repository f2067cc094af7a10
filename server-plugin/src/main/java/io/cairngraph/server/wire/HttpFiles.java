package io.cairngraph.server.wire;

import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.access.User;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.store.Folders;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Moves files in and out of the server's files folder, so that loading and exporting work from another machine. Files
 * travel in pieces, each a request at an {@code offset}, which keeps them within the limits of any other request.
 */
record HttpFiles(ServerFiles files, JsonLog audit) {
    static final String ROOT = "/files/";
    private static final int PIECE_BYTES = 4 << 20;

    void answer(HttpExchange exchange, User user) throws IOException {
        if (!user.administersFiles()) {
            throw RequestException.forbidden("The server's files need the admin role.");
        }
        String name = exchange.path().substring(ROOT.length());
        Path path = files.resolve(user, name);
        long offset = offset(exchange);
        String method = exchange.method().name();
        if (offset == 0) {
            audit.write(
                    "file " + method,
                    Map.of("user", user.name(), "address", exchange.connection().address(), "path", name));
        }
        if (method.equals("PUT")) {
            append(path, offset, exchange.body());
            exchange.sendStatus(HttpResponseStatus.OK, "Written.");
        } else if (!Files.exists(path)) {
            exchange.sendStatus(HttpResponseStatus.NOT_FOUND, "There is no file " + name + ".");
        } else if (method.equals("GET")) {
            send(exchange, path, offset);
        } else if (method.equals("DELETE")) {
            Folders.delete(path);
            exchange.sendStatus(HttpResponseStatus.OK, "Deleted.");
        } else {
            exchange.refuseMethod("GET, PUT, DELETE", "Use GET, PUT or DELETE.");
        }
    }

    private static long offset(HttpExchange exchange) {
        String offset = exchange.parameter("offset");
        if (offset != null && !offset.matches("\\d{1,18}")) {
            throw RequestException.invalid("offset must be a number of bytes.");
        }
        return offset == null ? 0 : Long.parseLong(offset);
    }

    private static void append(Path path, long offset, byte[] piece) throws IOException {
        long size = Files.exists(path) ? Files.size(path) : 0;
        if (offset != size) {
            throw RequestException.invalid("The file has " + size + " bytes, and can only be appended to.");
        }
        Files.createDirectories(path.resolve("..").normalize());
        Files.write(path, piece, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** A folder answers with the JSON list of its files; a file with a piece, which is empty at its end. */
    private static void send(HttpExchange exchange, Path path, long offset) throws IOException {
        if (Files.isDirectory(path)) {
            try (Stream<Path> tree = Files.walk(path)) {
                exchange.send(HttpExchange.json(
                        HttpResponseStatus.OK,
                        tree.filter(Files::isRegularFile)
                                .map(file -> path.relativize(file).toString().replace(File.separatorChar, '/'))
                                .sorted()
                                .toList()));
            }
            return;
        }
        try (InputStream stream = Files.newInputStream(path)) {
            stream.skipNBytes(Math.min(offset, Files.size(path)));
            exchange.send(HttpExchange.response(
                    HttpResponseStatus.OK,
                    HttpHeaderValues.APPLICATION_OCTET_STREAM,
                    Unpooled.wrappedBuffer(stream.readNBytes(PIECE_BYTES))));
        }
    }
}
