package io.cairngraph.cli;

import io.cairngraph.server.CairnServer;
import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.access.User;
import io.cairngraph.server.access.Users;
import io.cairngraph.server.settings.ServerSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/**
 * Does once what the commands usually do, on a scratch graph, so that the JVM lists the classes that they load. The launcher
 * makes its class-data archive from that list.
 */
public final class Rehearsal {
    private static final List<String> QUERIES = List.of(
            "a = g.addV('a').property('n', 1).property('s', 'x').next(); g.addV('a').property('n', 2.5).addE('e').to(a).property('w', 1)",
            "g.call('cairn.index.create', [label: 'a', keys: ['n']])",
            "g.V().count()",
            "g.V().has('a', 'n', gt(0)).out('e').dedup().order().by('n', desc).limit(5).valueMap(true)",
            "g.V().has('s', 'x').repeat(both().simplePath()).emit().times(2).path().by('n')",
            "g.E().as('e').where(outV().hasLabel('a')).project('w', 'd').by('w').by(inV().inE().count())",
            "g.V().union(groupCount().by(label), group().by('s').by(values('n').sum()), elementMap(), identity(), bothE())",
            "g.call('cairn.schema')");

    private Rehearsal() {}

    /** The arguments are a scratch folder, and the folder that is to keep RocksDB's native library. */
    public static void main(String[] arguments) throws IOException {
        Path scratch = Path.of(arguments[0]);
        Path data = scratch.resolve("data");
        unpackNativeLibrary(Path.of(arguments[1]));
        for (String query : QUERIES) {
            run("query", "--data", data.toString(), query);
        }
        for (String output : List.of("table", "csv", "jsonl")) {
            run("query", "--data", data.toString(), "--parameters", "{\"n\":1}", "--output", output, "g.V().limit(n)");
        }
        run("query", "--data", data.toString(), "g.V().misspelt()");
        run("stats", "--data", data.toString());
        Path rows = Files.writeString(scratch.resolve("rows.csv"), "~id,~label,n:int\n1,a,1\n");
        run("load", "--data", data.toString(), rows.toString());
        run("--help");
        throughServer(data);
        // The Console ends the JVM.
        Path script = Files.writeString(scratch.resolve("script.groovy"), "println g.V().has('n', gt(0)).toList()");
        System.exit(run("console", "--data", data.toString(), "-e", script.toString()));
    }

    private static int run(String... arguments) {
        return Cairn.commandLineFor(arguments).execute(arguments);
    }

    /** Where the library path leads to it, RocksDB does not unpack its library at every start. */
    private static void unpackNativeLibrary(Path folder) throws IOException {
        String name = Environment.getJniLibraryFileName("rocksdb");
        try (InputStream library = RocksDB.class.getResourceAsStream("/" + name)) {
            if (library != null) {
                Files.copy(library, folder.resolve(name));
            }
        }
    }

    /** The server listens on loopback for a moment, and admits only this process. */
    private static void throughServer(Path data) throws IOException {
        RemoteServer.Login login =
                new RemoteServer.Login("rehearsal", UUID.randomUUID().toString());
        try (Users users = new Users(ServerFiles.createPrivate(ServerSettings.folderIn(data)))) {
            users.create(login.user(), login.password(), Map.of(User.EVERY_SPACE, Grant.of(Role.ADMIN)));
        }
        GraphOptions options =
                GraphOptions.of(null, Map.of("cairn.directory", data.toString(), "cairn.server.port", "0"));
        try (CairnServer server = CairnServer.start(options.allSettings())) {
            run("query", "--data", data.toString(), "g.V()");
            RemoteServer client = new RemoteServer(server.address(), "g", login, null);
            for (String query : QUERIES) {
                client.query(query, Map.of("n", 1));
                client.values(query, Map.of(), Map.of());
            }
        }
    }
}
