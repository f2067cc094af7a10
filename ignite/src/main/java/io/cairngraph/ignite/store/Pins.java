package io.cairngraph.ignite.store;

import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.cell.Packing;
import io.cairngraph.ignite.cell.PlainCell;
import io.cairngraph.ignite.tree.PageRef;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The old trees that processes still read, in one cell. They only spare readers an error: one whose tree is swept away
 * all the same finds a page missing, and never a wrong one.
 */
final class Pins {
    private static final long CELL = -2;

    /** Wall clocks are compared here, so it allows for their skew. */
    private static final Duration LIFE = Duration.ofMinutes(2);

    private record Pin(long process, long untilMillis, PageRef root) {}

    private final PlainCell cell;
    private final long process;
    private Set<PageRef> published = Set.of();
    private long publishedAt;

    Pins(Cells cells, long space, long process) {
        this.cell = new PlainCell(cells, Address.mutable(space, CELL));
        this.process = process;
    }

    /** Replaces this process's pins, and writes only if that is news. */
    synchronized void publish(Set<PageRef> roots) {
        long now = System.currentTimeMillis();
        if (roots.equals(published) && (roots.isEmpty() || now - publishedAt < LIFE.toMillis() / 4)) {
            return;
        }
        cell.update(stored -> {
            List<Pin> pins = live(stored);
            pins.removeIf(pin -> pin.process() == process);
            roots.forEach(root -> pins.add(new Pin(process, now + LIFE.toMillis(), root)));
            Bytes out = new Bytes(64);
            Packing.putList(
                    out,
                    pins,
                    pin -> pin.root().writeTo(out.putLongBig(pin.process()).putLongBig(pin.untilMillis())));
            return out.finish();
        });
        published = roots;
        publishedAt = now;
    }

    /** Of all processes. */
    List<PageRef> roots() {
        return live(cell.read()).stream().map(Pin::root).toList();
    }

    private static List<Pin> live(byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        List<Pin> pins = stored.length == 0
                ? new ArrayList<>()
                : Packing.list(in, () -> new Pin(in.getLong(), in.getLong(), PageRef.read(in)));
        pins.removeIf(pin -> pin.untilMillis() < System.currentTimeMillis());
        return pins;
    }
}
