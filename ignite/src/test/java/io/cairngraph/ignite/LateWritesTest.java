package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Consensus;
import io.cairngraph.ignite.cell.PlainCell;
import io.cairngraph.ignite.cell.Register;
import io.cairngraph.ignite.log.Checkpoint;
import io.cairngraph.ignite.log.Entry;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.tree.PageRef;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Processes share a log or a register on {@link UnrulyCells}, and must never disagree or lose what was acknowledged. */
class LateWritesTest {
    private static final int PROCESSES = 3;
    private static final int STEPS = 40;
    private static final int SEGMENT = 2;
    private static final long SPACE = 1;

    /** What any process has been told of each place in the log. */
    private final NavigableMap<Long, UUID> told = new TreeMap<>();

    private final Set<UUID> refused = new HashSet<>();

    static LongStream seeds() {
        return LongStream.range(0, Boolean.getBoolean("cairn.long") ? 2000 : 80)
                .map(index -> Long.getLong("cairn.seed", 1) + index);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPlaceInTheLogHasOneEntry(long seed) {
        UnrulyCells cells = new UnrulyCells(seed);
        cells.run(PROCESSES, process -> {
            Log log = new Log(cells, SPACE, SEGMENT, Duration.ZERO);
            long next = 1;
            for (int step = 0; step < STEPS; step++) {
                try {
                    next = switch (cells.random.nextInt(8)) {
                        case 0 -> trim(cells, log, next);
                        case 1, 2 -> readToEnd(log, next);
                        default -> append(log, next, new UUID(process, step));
                    };
                } catch (UnavailableException | OutcomeUnknownException e) {
                    // It goes on from what it knew.
                }
            }
        });
        readToEnd(new Log(cells, SPACE, SEGMENT, Duration.ZERO), 1);
        assertThat(told.values())
                .hasSizeGreaterThan(STEPS / 4)
                .doesNotHaveDuplicates()
                .noneMatch(refused::contains);
    }

    private long append(Log log, long sequence, UUID id) {
        Entry entry = new Entry(sequence, id, Map.of(), Event.NONE);
        if (!log.append(entry)) {
            refused.add(id);
            return readToEnd(log, sequence);
        }
        tell(entry);
        return sequence + 1;
    }

    private long readToEnd(Log log, long first) {
        long known = told.isEmpty() ? 0 : told.lastKey();
        long next = first;
        Log.Reading reading;
        do {
            reading = log.read(next, 3);
            reading.entries().forEach(this::tell);
            long after = reading.trimmed()
                    ? log.savedCheckpoint().sequence() + 1
                    : next + reading.entries().size();
            assertThat(after).isGreaterThanOrEqualTo(reading.trimmed() ? next + 1 : next);
            next = after;
        } while (!reading.complete());
        assertThat(next).as("the end of the log").isGreaterThan(known);
        return next;
    }

    private void tell(Entry entry) {
        assertThat(told.computeIfAbsent(entry.sequence(), any -> entry.id()))
                .as("entry %d", entry.sequence())
                .isEqualTo(entry.id());
    }

    private static long trim(UnrulyCells cells, Log log, long next) {
        log.save(new Checkpoint(PageRef.EMPTY, 0, next - 1, 0));
        Predicate<Address> isTrimmed = log.trim();
        List<Address> all = new ArrayList<>();
        cells.list(SPACE, all::add);
        cells.removeAll(all.stream().filter(isTrimmed).toList());
        return next;
    }

    /** The leader is always first at the next place, and nobody's patience ever runs out. */
    @Test
    @Timeout(30)
    void aProcessThatKeepsLosingGetsItsTurn() {
        MemoryCells cells = new MemoryCells() {
            @Override
            public Duration patience() {
                return Duration.ofDays(1);
            }
        };
        Consensus leader = new Consensus(cells, SPACE, 1);
        Consensus loser = new Consensus(cells, SPACE, 1);
        byte[] leaders = {1};
        byte[] losers = {2};
        for (int number = 1; number <= 3; number++) {
            leader.propose(number, leaders, number > 1);
            assertThat(loser.propose(number, losers, false)).isEqualTo(leaders);
        }
        CompletableFuture<byte[]> outbid = CompletableFuture.supplyAsync(() -> leader.propose(4, leaders, true));
        WithTwoServers.eventually(() -> loser.isBegun(4));

        assertThat(loser.read(4, 1)).isEmpty();
        assertThat(loser.propose(4, losers, false)).isEqualTo(losers);
        assertThat(outbid.join()).isEqualTo(losers);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRegisterLosesNoUpdate(long seed) {
        UnrulyCells cells = new UnrulyCells(seed);
        Set<String> seen = new HashSet<>();
        cells.run(PROCESSES, process -> {
            Register register = newRegister(cells);
            for (int step = 0; step < STEPS / 4; step++) {
                String word = " " + process + "." + step;
                Set<String> before = Set.copyOf(seen);
                try {
                    register.update(stored -> ArrayUtils.addAll(stored, word.getBytes(StandardCharsets.UTF_8)));
                    seen.add(word.strip());
                    List<String> words = wordsOf(step % 2 == 0 ? register : newRegister(cells));
                    assertThat(words).containsAll(before).contains(word.strip());
                    seen.addAll(words);
                } catch (UnavailableException | OutcomeUnknownException e) {
                    // The word may appear or not.
                }
            }
        });
        assertThat(seen).isNotEmpty();
        assertThat(wordsOf(newRegister(cells))).containsAll(seen);
    }

    private static Register newRegister(UnrulyCells cells) {
        return new Register(SPACE, new PlainCell(cells, Address.mutable(SPACE, 0)));
    }

    private static List<String> wordsOf(Register register) {
        return List.of(new String(register.read(), StandardCharsets.UTF_8).split(" ", -1));
    }
}
