package io.cairngraph.ignite.tree;

import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the tree under one root. Safe for many threads. */
public record Tree(Pages pages, PageRef root) {
    /** Of a long range only the start is fetched ahead: its scan goes on in batches of its own. */
    private static final int PREFETCHED_PER_RANGE = 4;

    /** A decoded page takes a few times its stored size, and must not push out the rest of its batch. */
    private static final int CACHE_SHARE = 8;

    private static final int CHECKED_AT_ONCE = 1 << 20;

    private record Wanted(KeyRange range, PageRef page) {}

    public byte @Nullable [] get(byte[] key) {
        Page page = pages.get(root);
        for (int level = root.level(); level > 0; level--) {
            page = pages.get(page.child(page.childFor(key)));
        }
        int at = page.find(key);
        return at < page.size() && page.compare(at, key) == 0 ? page.value(at) : null;
    }

    /** Brings the start of each range into the cache, with one batch for each level that is not there yet. */
    public void prefetch(List<KeyRange> ranges) {
        List<Wanted> wanted =
                ranges.stream().map(range -> new Wanted(range, root)).toList();
        for (int level = root.level(); level >= 0; level--) {
            Set<PageRef> batch = new HashSet<>();
            long room = pages.cacheCapacity() / CACHE_SHARE;
            for (int i = 0; i < wanted.size() && room > 0; i++) {
                PageRef ref = wanted.get(i).page();
                room -= batch.add(ref) ? ref.size() : 0;
            }
            Map<PageRef, Page> fetched = pages.getAll(batch);
            wanted = level == 0 ? List.of() : children(wanted, fetched);
        }
    }

    private static List<Wanted> children(List<Wanted> wanted, Map<PageRef, Page> fetched) {
        List<Wanted> below = new ArrayList<>();
        for (Wanted each : wanted) {
            Page page = fetched.get(each.page());
            if (page != null) {
                int first = page.childFor(each.range().from());
                int end = Math.min(page.find(each.range().to()), first + PREFETCHED_PER_RANGE);
                for (int at = first; at < end; at++) {
                    below.add(new Wanted(each.range(), page.child(at)));
                }
            }
        }
        return below;
    }

    /** The size of the leaves that start within a range. */
    public long bytes(KeyRange range) {
        return range.isEmpty() ? 0 : bytesBefore(range.to()) - bytesBefore(range.from());
    }

    private long bytesBefore(byte[] key) {
        long bytes = 0;
        PageRef ref = root;
        while (ref.level() > 0) {
            Page page = pages.get(ref);
            int last = page.find(key) - 1;
            if (last < 0) {
                return bytes;
            }
            for (int at = 0; at < last; at++) {
                bytes += page.child(at).totalBytes();
            }
            ref = page.child(last);
        }
        return bytes + ref.size();
    }

    /** Hands over the cells of every page, reading no leaf. */
    public void forEachCell(Consumer<Address> receiver) {
        walk(Bytes.EMPTY, root, (firstKey, ref) -> true, receiver);
    }

    /** As {@link #forEachCell}, but it passes over most subtrees that another tree has too. */
    public void forEachCellBeyond(Tree other, Consumer<Address> receiver) {
        walk(Bytes.EMPTY, root, (firstKey, ref) -> !other.has(firstKey, ref), receiver);
    }

    private void walk(byte[] firstKey, PageRef ref, BiPredicate<byte[], PageRef> wanted, Consumer<Address> receiver) {
        if (wanted.test(firstKey, ref)) {
            pages.addresses(ref).forEach(receiver);
            Page page = ref.level() > 0 ? pages.get(ref) : Page.EMPTY;
            for (int at = 0; at < page.size(); at++) {
                walk(page.key(at), page.child(at), wanted, receiver);
            }
        }
    }

    /** False, too, if this tree has been swept away. */
    private boolean has(byte[] firstKey, PageRef subtree) {
        PageRef ref = root;
        try {
            while (ref.level() > subtree.level()) {
                Page page = pages.get(ref);
                ref = page.child(page.childFor(firstKey));
            }
        } catch (UnavailableException e) {
            if (!Pages.isExpiry(e)) {
                throw e;
            }
        }
        return ref.equals(subtree);
    }

    /** Reads every page from the cluster, and throws if one is missing or fails its checksum. */
    public void check() {
        check(List.of(root));
    }

    private void check(List<PageRef> refs) {
        for (int from = 0, to = 0; from < refs.size(); from = to) {
            for (long bytes = 0; to < refs.size() && bytes < CHECKED_AT_ONCE; to++) {
                bytes += refs.get(to).size();
            }
            pages.fetch(refs.subList(from, to)).forEach((ref, bytes) -> {
                if (ref.level() > 0) {
                    Page page = new Page(bytes);
                    check(IntStream.range(0, page.size()).mapToObj(page::child).toList());
                }
            });
        }
    }
}
