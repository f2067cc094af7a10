package io.cairngraph.process.logical;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a part of a plan reads and does. Bits, since every node has them and they are mostly united. */
public record Traits(int bits, Set<String> labels) {
    public static final Traits NONE = of();
    public static final Traits CURRENT = of(Trait.CURRENT);
    private static final int OF_ROW =
            of(Trait.CURRENT, Trait.PATH, Trait.SACK, Trait.ALL_LABELS, Trait.ENTRY_ORDER).bits;

    public static Traits of(Trait... traits) {
        int bits = 0;
        for (Trait trait : traits) {
            bits |= trait.bit();
        }
        return new Traits(bits, Set.of());
    }

    public static Traits ofLabel(String label) {
        return new Traits(0, Set.of(label));
    }

    static Traits ofAll(List<? extends Part> parts) {
        Traits all = NONE;
        for (Part part : parts) {
            all = all.and(part.traits());
        }
        return all;
    }

    public boolean has(Trait trait) {
        return (bits & trait.bit()) != 0;
    }

    public boolean hasAny(Trait... traits) {
        return (bits & of(traits).bits) != 0;
    }

    public Traits and(Traits other) {
        Set<String> all = labels.isEmpty() ? other.labels : labels;
        if (!labels.isEmpty() && !other.labels.isEmpty() && !labels.containsAll(other.labels)) {
            all = new HashSet<>(labels);
            all.addAll(other.labels);
        }
        return new Traits(bits | other.bits, all);
    }

    public Traits with(Trait... traits) {
        return new Traits(bits | of(traits).bits, labels);
    }

    public Traits without(Trait... traits) {
        return new Traits(bits & ~of(traits).bits, labels);
    }

    public Traits withoutLabels(Collection<String> names) {
        if (labels.isEmpty()) {
            return this;
        }
        Set<String> rest = new HashSet<>(labels);
        rest.removeAll(names);
        return new Traits(bits, rest);
    }

    /** Only what is read of a row. */
    public Traits ofRow() {
        return (bits & ~OF_ROW) == 0 ? this : new Traits(bits & OF_ROW, labels);
    }

    /** Whether anything of a row is read but its present object. */
    public boolean readsHistory() {
        return !labels.isEmpty() || hasAny(Trait.PATH, Trait.SACK, Trait.ALL_LABELS);
    }

    /** Whether it gives the same for the same row, whenever and however often it runs. */
    public boolean isPure() {
        return !hasAny(Trait.EFFECT, Trait.WRITES);
    }

    /** Whether it is a function of the present object alone. */
    public boolean isLocal() {
        return isPure() && !readsHistory() && !hasAny(Trait.LOOPS, Trait.SIDE_EFFECTS, Trait.STREAM, Trait.BULK);
    }

    /** As seen from outside a child that starts afresh for each row, with a bulk of one. */
    public Traits perRow() {
        return without(Trait.STREAM, Trait.BULK);
    }

    /** As seen from outside a modulator that runs on an object with no history. */
    Traits onObject() {
        return new Traits(bits, Set.of()).without(Trait.CURRENT, Trait.PATH, Trait.SACK, Trait.ALL_LABELS);
    }
}
