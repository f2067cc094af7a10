package io.cairngraph.cli;

import io.cairngraph.Settings;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.access.User;
import io.cairngraph.server.access.UserAdministration;
import io.cairngraph.server.access.Users;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.settings.ServerSettings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "user",
        description = {
            "Manage the users of a data folder or a cluster. A server that runs on it follows within a second.",
            "Passwords are asked for, or read from standard input. Without --space, a role holds in every space."
        })
final class UserCommand {
    @Spec
    private CommandSpec spec;

    static final class GrantOptions {
        @Option(names = "--role", required = true, description = "One of ${COMPLETION-CANDIDATES}.")
        private Role role;

        @Option(names = "--vertex-labels", split = ",", paramLabel = "LABEL", description = "See only these vertices.")
        private @Nullable Set<String> vertexLabels;

        @Option(names = "--edge-labels", split = ",", paramLabel = "LABEL", description = "See only these edges.")
        private @Nullable Set<String> edgeLabels;

        @Option(names = "--properties", split = ",", paramLabel = "KEY", description = "See only these properties.")
        private @Nullable Set<String> properties;

        Grant grant() {
            return new Grant(role, vertexLabels, edgeLabels, properties);
        }
    }

    @Command(description = "Add a user. From the first one on, who must be an admin, everyone has to log in.")
    void add(@Mixin GraphOptions graph, @Mixin GrantOptions options, @Parameters(paramLabel = "NAME") String name) {
        Map<String, Grant> grants = Map.of(spaceOf(graph), options.grant());
        administer(graph, users -> users.create(name, Terminal.askNewPassword(), grants));
    }

    @Command(description = "Remove a user.")
    void remove(@Mixin GraphOptions graph, @Parameters(paramLabel = "NAME") String name) {
        administer(graph, users -> users.drop(name));
    }

    @Command(description = "Give a user a new password, which ends their logins.")
    void password(@Mixin GraphOptions graph, @Parameters(paramLabel = "NAME") String name) {
        administer(graph, users -> users.setPassword(name, Terminal.askNewPassword()));
    }

    @Command(description = "Give a user a role in a space, in place of the one they have there.")
    void grant(@Mixin GraphOptions graph, @Mixin GrantOptions options, @Parameters(paramLabel = "NAME") String name) {
        administer(graph, users -> users.grant(name, spaceOf(graph), options.grant()));
    }

    @Command(description = "Take away a user's role in a space.")
    void revoke(@Mixin GraphOptions graph, @Parameters(paramLabel = "NAME") String name) {
        administer(graph, users -> users.revoke(name, spaceOf(graph)));
    }

    @Command(description = "List the users and their roles.")
    void list(@Mixin GraphOptions graph) {
        try (Users users = usersOf(graph)) {
            for (User user : users.all()) {
                spec.commandLine()
                        .getOut()
                        .println(Json.MAPPER.valueToTree(user.describe()).toString());
            }
        }
    }

    private static Users usersOf(GraphOptions graph) {
        return Users.of(graph.settings(), ServerSettings.folderIn(graph.directory()));
    }

    private static String spaceOf(GraphOptions graph) {
        return graph.space().orElse(User.EVERY_SPACE);
    }

    private static void administer(GraphOptions graph, Consumer<UserAdministration> change) {
        if (!graph.isOnCluster()) {
            DataFolder.claim(graph.directory());
        } else if (!graph.configuration().containsKey(Settings.DIRECTORY)) {
            throw new IllegalArgumentException("Name a folder for the audit log with --data DIR.");
        }
        Path folder = ServerFiles.createPrivate(ServerSettings.folderIn(graph.directory()));
        try (JsonLog audit = new JsonLog(folder, "audit-command-line");
                Users users = usersOf(graph)) {
            String actor = System.getProperty("user.name");
            change.accept(new UserAdministration(users, audit, actor, "command line"));
        }
    }
}
