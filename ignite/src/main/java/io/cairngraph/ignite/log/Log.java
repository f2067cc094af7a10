package io.cairngraph.ignite.log;

import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.cell.Register;
import io.cairngraph.ignite.cell.Removal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one space. Entry n lies in slot n modulo the ring's size, and no slot is ever emptied. So one read
 * tells a process, however long it has slept, whether it is up to date, has more to read, or has been lapped; and a
 * write that comes late always fails.
 */
public final class Log {
    private static final long SAVED_CHECKPOINT = -1;

    /** The last entry of a space that was dropped. */
    private static final byte[] END =
            new Bytes(Long.BYTES).putLongBig(Long.MAX_VALUE).finish();

    /** The slot for an entry that was not written yet, and what it held then. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    public record Vacancy(long sequence, byte @Nullable [] held) {}

    /**
     * Consecutive entries, and what follows them.
     *
     * @param vacancy the log's end; null if there may be more
     * @param lapped whether the next entry has been overwritten
     * @param ended whether the space has been dropped
     */
    public record Reading(List<Entry> entries, @Nullable Vacancy vacancy, boolean lapped, boolean ended) {}

    private final Cells cells;
    private final long space;
    private final int slots;
    private final Register saved;

    /** Entries up to this one may be overwritten. */
    private final AtomicLong savedSequence = new AtomicLong();

    public Log(Cells cells, long space, int slots) {
        this.cells = cells;
        this.space = space;
        this.slots = slots;
        this.saved = new Register(cells, Address.mutable(space, SAVED_CHECKPOINT));
    }

    /** Where a reader starts. */
    public Checkpoint savedCheckpoint() {
        return checkpointOf(saved.read());
    }

    /** Lets readers start at a checkpoint of the log, unless a later one is saved. Returns the later of the two. */
    public Checkpoint save(Checkpoint checkpoint) {
        return checkpointOf(
                saved.update(stored -> stored.length > 0 && checkpointOf(stored).sequence() >= checkpoint.sequence()
                        ? stored
                        : checkpoint.writeTo(new Bytes(64)).finish()));
    }

    private Checkpoint checkpointOf(byte[] stored) {
        Checkpoint checkpoint = stored.length == 0 ? Checkpoint.FIRST : Checkpoint.read(ByteBuffer.wrap(stored));
        savedSequence.accumulateAndGet(checkpoint.sequence(), Math::max);
        return checkpoint;
    }

    /** Up to so many entries from one on, in one round trip. */
    public Reading read(long first, int count) {
        List<Address> addresses = LongStream.range(first, first + Math.min(count, slots))
                .mapToObj(this::slot)
                .toList();
        Function<Address, byte @Nullable []> held = count == 1 ? cells::get : cells.getAll(addresses)::get;
        List<Entry> entries = new ArrayList<>();
        for (Address address : addresses) {
            long wanted = first + entries.size();
            byte[] stored = held.apply(address);
            long found = Entry.sequenceOf(stored);
            if (stored == null || found < wanted) {
                return new Reading(entries, new Vacancy(wanted, stored), false, false);
            }
            if (found > wanted) {
                return new Reading(entries, null, true, Arrays.equals(stored, END));
            }
            entries.add(Entry.decode(stored));
        }
        return new Reading(entries, null, false, false);
    }

    /**
     * False if another entry took the place. It is settled by the entry's id if an answer is lost.
     *
     * @param newest the log's last checkpoint, which must be less than a lap behind
     * @throws OutcomeUnknownException if the cluster stays away
     */
    public boolean append(Vacancy vacancy, Entry entry, Checkpoint newest) {
        long overwritten = entry.sequence() - slots;
        if (overwritten > savedSequence.get() && overwritten > save(newest).sequence()) {
            throw new UnavailableException("The graph's log is full until a checkpoint is written. Try again.");
        }
        byte[] value = entry.encode();
        Register.Outcome outcome = new Register(cells, slot(entry.sequence())).swap(vacancy.held(), value);
        if (outcome.doubtful() && Entry.sequenceOf(outcome.found()) > entry.sequence()) {
            throw new OutcomeUnknownException(
                    "The answer to a commit was lost, and the graph has moved on too far to tell whether it was"
                            + " applied. Look for its effect before running it again.",
                    new IllegalStateException("Entry " + entry.id() + " was lapped"));
        }
        return Arrays.equals(outcome.found(), value);
    }

    /** Makes every later read and write fail, in every process. May be called twice. */
    public void end() {
        long next = savedCheckpoint().sequence() + 1;
        while (true) {
            Reading reading = read(next, 256);
            Vacancy vacancy = reading.vacancy();
            if (reading.ended()) {
                return;
            }
            if (vacancy != null) {
                new Register(cells, slot(vacancy.sequence())).swap(vacancy.held(), END);
            }
            next = reading.lapped()
                    ? savedCheckpoint().sequence() + 1
                    : next + reading.entries().size();
        }
    }

    /** Frees all cells of a space that has {@linkplain #end ended}, but for a few bytes in each slot. */
    public void erase() {
        Map<Address, byte[]> ends = new HashMap<>(Map.of(slot(1), END));
        List<Address> registers = new ArrayList<>();
        Removal rest = new Removal(cells);
        cells.list(space, address -> {
            if (address.isMutable() && address.serial() >= 0) {
                ends.put(address, END);
            } else if (address.isMutable()) {
                registers.add(address);
            } else {
                rest.add(address);
            }
        });
        cells.putAll(ends);
        // Only now: without the saved checkpoint, a reader starts at the first slot.
        registers.forEach(rest::add);
        rest.flush();
    }

    private Address slot(long sequence) {
        return Address.mutable(space, sequence % slots);
    }
}
