package io.cairngraph.cli;

import io.cairngraph.loader.Progress;
import java.io.PrintWriter;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** One line that is redrawn as a load goes on, and wiped at its end. */
final class ProgressBar implements Progress, AutoCloseable {
    private static final int BAR_WIDTH = 20;
    private static final int LINE_WIDTH = 79;

    private final PrintWriter err;
    private final boolean terminal;
    private boolean drawn;

    /** @param terminal false to draw nothing, since a log file would keep every redrawing */
    ProgressBar(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    @Override
    public void update(double fraction, String activity) {
        if (terminal) {
            String bar = StringUtils.rightPad("#".repeat((int) (fraction * BAR_WIDTH)), BAR_WIDTH, '.');
            draw(String.format(Locale.ROOT, "[%s] %3d%% %s", bar, (int) (fraction * 100), activity));
            drawn = true;
        }
    }

    private void draw(String line) {
        err.print(StringUtils.rightPad(StringUtils.left(line, LINE_WIDTH), LINE_WIDTH) + "\r");
        err.flush();
    }

    @Override
    public void close() {
        if (drawn) {
            draw("");
        }
    }
}
