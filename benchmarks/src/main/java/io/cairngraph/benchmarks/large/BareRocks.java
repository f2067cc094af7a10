package io.cairngraph.benchmarks.large;

import com.carrotsearch.hppc.IntHashSet;
import io.cairngraph.codec.Keys;
import java.nio.file.Path;
import java.util.Arrays;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/** The floor for a cold hop: Cairn's files, read with one RocksDB iterator, with all the budget as block cache. */
final class BareRocks implements AutoCloseable {
    private final Keys keys = new Keys(1);
    private final LRUCache cache;
    private final BloomFilter filter = new BloomFilter(10);
    private final Options options;
    private final ReadOptions withinPrefix = new ReadOptions().setPrefixSameAsStart(true);
    private final RocksDB database;
    private final RocksIterator iterator;

    BareRocks(Path dataFolder, long budget) throws RocksDBException {
        cache = new LRUCache(budget);
        options = new Options()
                .useCappedPrefixExtractor(Keys.VERTEX_PREFIX_LENGTH)
                .setTableFormatConfig(new BlockBasedTableConfig()
                        .setBlockCache(cache)
                        .setFilterPolicy(filter)
                        .setWholeKeyFiltering(false));
        database = RocksDB.openReadOnly(
                options, dataFolder.resolve("spaces/default").toString());
        iterator = database.newIterator(withinPrefix);
    }

    int ordinal(long id) {
        try {
            return Keys.vertexOfIdValue(database.get(keys.suppliedId(Keys.VERTEX_ID, id)));
        } catch (RocksDBException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** The type of a vertex's first edge, without its direction. */
    int edgeType(int vertex) {
        iterator.seek(keys.vertexPrefix(Keys.EDGE, vertex));
        return Math.abs(Keys.labelId(iterator.key()));
    }

    long distinctNeighbours(int vertex, int type) {
        byte[] prefix = keys.edgePrefix(vertex, type);
        IntHashSet neighbours = new IntHashSet();
        for (iterator.seek(prefix); iterator.isValid(); iterator.next()) {
            byte[] key = iterator.key();
            if (!Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length)) {
                break;
            }
            neighbours.add(Keys.otherVertex(key));
        }
        return neighbours.size();
    }

    @Override
    public void close() {
        iterator.close();
        database.close();
        withinPrefix.close();
        options.close();
        filter.close();
        cache.close();
    }
}
