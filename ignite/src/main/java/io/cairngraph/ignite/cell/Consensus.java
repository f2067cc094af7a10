package io.cairngraph.ignite.cell;

import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.StorageException;
import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A numbered series of values, each chosen once and for all by Paxos, with the cluster as its one acceptor. Safe for many threads.
 *
 * <p>A comparison cannot guard a cell, since {@linkplain Cells a write may be applied late}. So each number has a row of cells:
 * the vote of round 0, the claim of round 1, its vote, the claim of round 2, and so on.
 *
 * <ul>
 *   <li>A round has one owner at most. Round 0 belongs to whoever proposed the value before. A later one belongs to the process
 *       whose insert of the claim succeeded, which it tries only if the claim before exists.
 *   <li>The owner then reads the earlier votes. It votes for the latest of them, or if there is none for its own value.
 *   <li>A vote is chosen if the next claim is absent after the vote was there. Every later owner then sees it, and votes the same.
 * </ul>
 *
 * <p>Late and repeated writes do no harm: a claim only has to exist, and a vote has one writer and one value. Time only decides
 * how long a process waits for another's round.
 */
public final class Consensus {
    /** A cell's serial is the series, the number and its index in the row. Series 0 is left to other cells. */
    private static final int SERIES_SHIFT = 60;

    private static final int INDEX_BITS = 14;
    private static final long NUMBERS = 1L << (SERIES_SHIFT - INDEX_BITS);

    private static final int MOST_DOUBLINGS = 3;
    private static final int FARTHEST_RESERVATION = 8;

    /**
     * What a reading of one row has found.
     *
     * @param round the last that is claimed
     * @param vote the latest
     * @param isBegun whether the first cell exists, without which readers do not look further
     * @param isChosen whether it does, and the vote is of the last round
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record State(int round, byte @Nullable [] vote, boolean isBegun, boolean isChosen) {
        static final State UNTOUCHED = new State(0, null, false, false);

        State with(int index, byte[] cell) {
            boolean begun = isBegun || index == 0;
            return cell.length == 0
                    ? new State((index + 1) / 2, vote, begun, false)
                    : new State(round, cell, begun, begun);
        }
    }

    private final Cells cells;
    private final long space;
    private final long series;

    /** A number at which this process owns round 1, and has found no vote. */
    private volatile long reserved = -1;

    private int lossesInARow;

    /** @param series from 1 to 7 */
    public Consensus(Cells cells, long space, int series) {
        this.cells = cells;
        this.space = space;
        this.series = series;
    }

    /** The number that a cell of the same space belongs to; negative if it is not of this series. */
    public long numberOf(Address address) {
        return address.isMutable() && address.serial() >>> SERIES_SHIFT == series
                ? address.serial() >>> INDEX_BITS & (NUMBERS - 1)
                : -1;
    }

    /** True if a value is chosen, and otherwise only while one is being voted for. It takes one read. */
    public boolean isBegun(long number) {
        return cells.get(cell(number, 0)) != null;
    }

    /**
     * Up to so many consecutive values. If there are fewer, the next had not been chosen when the call began. That takes one read if
     * there are none. A round that was left in doubt is finished.
     */
    public List<byte[]> read(long first, int count) {
        List<byte[]> values = new ArrayList<>();
        long own = reserved;
        for (State state : look(first, count, true)) {
            long number = first + values.size();
            // It would wait for itself, and knows that round 0 has failed.
            boolean awaitsOwnVote = number == own && state.round() == 1 && !state.isChosen();
            byte[] value = awaitsOwnVote ? null : settle(number, state, null);
            if (value == null) {
                break;
            }
            values.add(value);
        }
        return values;
    }

    /**
     * Returns the value that is chosen, which may be another's. The one before must have been chosen.
     *
     * @param value not empty
     * @param ownsFirstRound whether the value before is this caller's, and this is its first proposal since
     * @throws OutcomeUnknownException if the cluster stays away or the link is closed
     */
    public synchronized byte[] propose(long number, byte[] value, boolean ownsFirstRound) {
        try {
            if (lossesInARow > 1 && reserved < number) {
                reserveAfter(number);
            }
            int round = reserved == number ? 1 : 0;
            reserved = reserved == number ? -1 : reserved;
            byte[] chosen = (round > 0 || ownsFirstRound) && vote(number, round, value, round > 0)
                    ? value
                    : Objects.requireNonNull(settle(number, look(number), value));
            lossesInARow = Arrays.equals(chosen, value) ? 0 : lossesInARow + 1;
            return chosen;
        } catch (IllegalStateException closedOrUnavailable) {
            throw unknownOutcome(closedOrUnavailable);
        }
    }

    public static OutcomeUnknownException unknownOutcome(IllegalStateException cause) {
        return new OutcomeUnknownException(
                "The link to the cluster was lost during a commit, which is applied whole or not at all. Look for"
                        + " its effect before running it again.",
                cause);
    }

    /** Whoever wrote last is always first at the next number, so the others queue by claiming one further on. */
    private void reserveAfter(long number) {
        for (long later = number + 1; later <= number + Math.min(lossesInARow, FARTHEST_RESERVATION); later++) {
            if (claim(later, 1) && !isBegun(later)) {
                reserved = later;
                return;
            }
        }
    }

    /** Records consecutive values that were chosen in some other way, before anything is proposed for them. */
    public void adopt(long first, List<byte[]> values) {
        Map<Address, byte[]> votes = new HashMap<>();
        values.forEach(value -> votes.put(cell(first + votes.size(), 0), value));
        cells.putAll(votes);
    }

    /** Frees the room of a chosen value. From then on, readers may get either it or the substitute. */
    public void overwrite(long number, byte[] substitute) {
        Map<Address, byte[]> votes =
                new HashMap<>(cells.getAll(votesBefore(number, look(number).round() + 1)));
        votes.replaceAll((address, vote) -> substitute);
        cells.putAll(votes);
    }

    /** Null if nothing has been voted for, and the caller has no value of its own. */
    private byte @Nullable [] settle(long number, State first, byte @Nullable [] own) {
        Deadline deadline = new Deadline(cells.timeout());
        Deadline patience = patienceFor(first.round());
        State state = first;
        while (!state.isChosen() && (own != null || state.vote() != null)) {
            int round = state.round();
            if ((round == 0 || patience.nanosLeft() == 0) && claim(number, round + 1)) {
                List<Address> earlier = votesBefore(number, round + 1);
                Map<Address, byte[]> votes = cells.getAll(earlier);
                byte[] value = earlier.stream()
                        .map(votes::get)
                        .filter(vote -> vote != null && vote.length > 0)
                        .reduce((older, later) -> later)
                        .orElse(own);
                if (value == null || vote(number, round + 1, value, !votes.containsKey(earlier.get(0)))) {
                    return value;
                }
            }
            if (!deadline.pause()) {
                throw new UnavailableException(
                        "The cluster keeps refusing a write. It may have lost its quorum. Try again.");
            }
            state = look(number);
            if (state.round() != round) {
                patience = patienceFor(state.round());
            }
        }
        return state.vote();
    }

    /** It doubles with each round, so that slow rivals cannot outbid each other for ever. */
    private Deadline patienceFor(int round) {
        return new Deadline(cells.patience().multipliedBy(1L << Math.min(MOST_DOUBLINGS, Math.max(0, round - 1))));
    }

    /** A claim that gets no answer is nobody's. */
    private boolean claim(long number, int round) {
        try {
            return cells.replace(cell(number, 2 * round - 1), null, Bytes.EMPTY);
        } catch (UnavailableException e) {
            return false;
        }
    }

    /**
     * Says whether the vote is chosen.
     *
     * @param begins whether the first cell was absent after the claim. Round 0 can then never be chosen, so that cell is free to
     *     show readers that the row has begun
     */
    private boolean vote(long number, int round, byte[] value, boolean begins) {
        Address own = cell(number, 2 * round);
        cells.putAll(begins ? Map.of(cell(number, 0), Bytes.EMPTY, own, value) : Map.of(own, value));
        return cells.get(cell(number, 2 * round + 1)) == null;
    }

    private State look(long number) {
        return look(number, 1, false).get(0);
    }

    /**
     * Reads rows side by side, each from left to right until a claim is absent.
     *
     * @param onlyBegun whether to end before the first row that has not begun
     */
    private List<State> look(long first, int count, boolean onlyBegun) {
        List<State> states = new ArrayList<>(Collections.nCopies(count, State.UNTOUCHED));
        List<Integer> open = IntStream.range(0, count).boxed().toList();
        for (int index = 0; !open.isEmpty(); index++) {
            int column = index;
            Map<Address, byte[]> found = cells.getAll(
                    open.stream().map(row -> cell(first + row, column)).toList());
            List<Integer> longer = new ArrayList<>();
            for (int row : open) {
                byte[] cell = found.get(cell(first + row, index));
                if (cell != null) {
                    states.set(row, states.get(row).with(index, cell));
                } else if (index == 0 && onlyBegun) {
                    break;
                }
                if (cell != null || index % 2 == 0) {
                    longer.add(row);
                }
            }
            open = longer;
        }
        return states;
    }

    private List<Address> votesBefore(long number, int round) {
        return IntStream.range(0, round)
                .mapToObj(earlier -> cell(number, 2 * earlier))
                .toList();
    }

    private Address cell(long number, int index) {
        if (index >= 1 << INDEX_BITS) {
            throw new StorageException("The cluster has left thousands of attempts at one write unanswered.");
        }
        return Address.mutable(space, series << SERIES_SHIFT | number << INDEX_BITS | index);
    }
}
