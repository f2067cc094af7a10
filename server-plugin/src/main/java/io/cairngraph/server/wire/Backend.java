package io.cairngraph.server.wire;

import io.cairngraph.server.access.Logins;
import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.access.Users;
import io.cairngraph.server.execution.Dispatcher;
import io.cairngraph.server.execution.QueryRunner;
import io.cairngraph.server.execution.ServedSpaces;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.output.Outboxes;
import io.cairngraph.server.settings.ServerSettings;
import io.cairngraph.server.standby.Replication;

/** The parts of the server that the network side speaks to. */
public record Backend(
        ServerSettings settings,
        Users users,
        Logins logins,
        JsonLog audit,
        ServerFiles files,
        ServedSpaces spaces,
        Dispatcher dispatcher,
        Outboxes outboxes,
        Replication replication,
        QueryRunner runner) {}
