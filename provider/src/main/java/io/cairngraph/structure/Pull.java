package io.cairngraph.structure;

import java.util.Iterator;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator over what a supplier gives until it gives null. */
public final class Pull<E> implements Iterator<E> {
    private final Supplier<@Nullable E> source;
    private @Nullable E next;
    private boolean ended;

    private Pull(Supplier<@Nullable E> source) {
        this.source = source;
    }

    public static <E> Iterator<E> of(Supplier<@Nullable E> source) {
        return new Pull<>(source);
    }

    @Override
    public boolean hasNext() {
        if (next == null && !ended) {
            next = source.get();
            ended = next == null;
        }
        return !ended;
    }

    @Override
    public E next() {
        if (!hasNext()) {
            throw FastNoSuchElementException.instance();
        }
        E element = Objects.requireNonNull(next);
        next = null;
        return element;
    }
}
