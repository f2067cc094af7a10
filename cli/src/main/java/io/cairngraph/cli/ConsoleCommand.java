package io.cairngraph.cli;

import io.cairngraph.server.CairnGremlinPlugin;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.tinkerpop.gremlin.console.Console;
import org.apache.tinkerpop.gremlin.console.Preferences;
import org.apache.tinkerpop.gremlin.console.jsr223.DriverGremlinPlugin;
import org.apache.tinkerpop.gremlin.console.jsr223.UtilitiesGremlinPlugin;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.tinkergraph.jsr223.TinkerGraphGremlinPlugin;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.codehaus.groovy.tools.shell.IO;
import org.fusesource.jansi.Ansi;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Public only so that the Console's first line can fetch {@code g}. */
@Command(name = "console", description = "Open the Gremlin Console, with g bound to a data folder or a server.")
public final class ConsoleCommand implements Callable<Integer> {
    private static volatile @Nullable GraphTraversalSource source;

    @Spec
    private CommandSpec spec;

    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ServerOptions serverOptions;

    @Option(
            names = {"-e", "--execute"},
            paramLabel = "FILE",
            description = "Run a Groovy script, and leave.")
    private @Nullable Path script;

    public static @Nullable GraphTraversalSource source() {
        return source;
    }

    @Override
    public Integer call() throws IOException, IllegalAccessException {
        Optional<RemoteServer> server = serverOptions.find(graphOptions);
        List<String> start = new ArrayList<>(List.of("g = " + ConsoleCommand.class.getName() + ".source()"));
        String greeting;
        if (server.isPresent()) {
            source = connect(server.get());
            greeting = "g is on " + server.get().address() + ". Each traversal commits by itself.";
        } else {
            source = open();
            start.add("graph = g.getGraph()");
            greeting = "graph and g are open on " + graphOptions.settings().place()
                    + ". Keep changes with g.tx().commit().";
        }
        if (script == null) {
            spec.commandLine().getErr().println(greeting);
        }

        Path home = Files.createTempDirectory("cairn-console");
        home.toFile().deleteOnExit();
        System.setProperty("tinkerpop.ext", home.toString());
        write(
                home.resolve("plugins.txt"),
                List.of(
                        DriverGremlinPlugin.class.getName(),
                        UtilitiesGremlinPlugin.class.getName(),
                        TinkerGraphGremlinPlugin.class.getName(),
                        CairnGremlinPlugin.class.getName()));
        List<List<String>> scripts = new ArrayList<>();
        scripts.add(List.of(write(home.resolve("start.groovy"), start).toString()));
        // Loading the Console turns colours on and replaces the standard streams, so it comes first.
        MethodHandles.lookup().ensureInitialized(Console.class);
        Ansi.setEnabled(Terminal.isInteractive());
        IO io = new IO(System.in, System.out, System.err);
        if (script != null) {
            scripts.add(List.of(script.toString()));
            io.setVerbosity(IO.Verbosity.QUIET);
        }
        Preferences.expandoMagic();
        // The constructor runs the shell, and then ends the JVM.
        new Console(io, scripts, script == null);
        return 0;
    }

    private static Path write(Path file, List<String> lines) throws IOException {
        file.toFile().deleteOnExit();
        return Files.write(file, lines);
    }

    private GraphTraversalSource open() {
        var graph = graphOptions.open();
        Runtime.getRuntime().addShutdownHook(new Thread(graph::close));
        return graph.traversal();
    }

    private static GraphTraversalSource connect(RemoteServer server) throws IOException {
        // A driver would report a wrong address or password only at the first traversal, and less clearly.
        server.query("g.inject(0)", Map.of());
        Cluster.Builder cluster = Cluster.build(server.address().getHost())
                .port(server.address().getPort())
                .serializer(Serializers.GRAPHBINARY_V1)
                .enableSsl(server.address().getScheme().equals("https"));
        if (server.trust() != null) {
            cluster.sslContext(server.trust());
        }
        RemoteServer.Login login = server.login();
        if (login != null) {
            cluster.credentials(login.user(), login.password());
        }
        return AnonymousTraversalSource.traversal()
                .with(DriverRemoteConnection.using(cluster.create(), server.space()));
    }
}
