package io.cairngraph.ignite;

import java.text.MessageFormat;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Passes the client's log on at the debug level. It warns, with a stack trace, of every attempt to reach a node that is
 * down; whatever of that matters arrives as an exception.
 */
record QuietLogger(String name) implements System.Logger {
    private static final org.slf4j.Logger LOG = LoggerFactory.getLogger("org.apache.ignite.client");

    @Override
    public String getName() {
        return name;
    }

    @Override
    public boolean isLoggable(Level level) {
        return level.getSeverity() >= Level.INFO.getSeverity() && LOG.isDebugEnabled();
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable thrown) {
        LOG.debug(message, thrown);
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... arguments) {
        LOG.debug(arguments == null ? format : MessageFormat.format(format, arguments));
    }
}
