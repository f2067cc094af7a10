package io.cairngraph.store.rocks;

import io.cairngraph.codec.Keys;
import java.util.List;
import java.util.Properties;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactionOptionsUniversal;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.Options;
import org.rocksdb.TablePropertiesCollectorFactory;
import org.rocksdb.WALRecoveryMode;

/** The one place where RocksDB's options are chosen, for a live store and for files that it will ingest. */
final class RocksOptions implements AutoCloseable {
    private static final long RESERVED_BYTES = 1 << 20;

    /** Twice the default: files are smaller and quicker to write and scan, and a cold read unpacks a little more. */
    private static final long BLOCK_BYTES = 8 << 10;

    private final BloomFilter filter = new BloomFilter(10);

    /** Has a file compacted at once if half of it is deletions, rather than when enough other files have come. */
    private final TablePropertiesCollectorFactory mostlyDeleted =
            TablePropertiesCollectorFactory.NewCompactOnDeletionCollectorFactory(0, 0, 0.5);

    final Options options;

    RocksOptions(NativeMemory memory, boolean create) {
        // Otherwise a seek shorter than the prefix finds nothing once the data is flushed. It has no setter.
        Properties totalOrder = new Properties();
        totalOrder.setProperty("prefix_seek_opt_in_only", "true");
        // A commit's keys are sorted, so within a key type each insert can start from the one before it.
        Properties withoutSetters = new Properties();
        withoutSetters.setProperty(
                "memtable_insert_with_hint_prefix_extractor", "rocksdb.CappedPrefix." + Keys.ITEM_LENGTH);
        // Otherwise churn fills the block cache with the blocks of files that compactions have deleted. At a
        // level of some hundreds RocksDB gives up on a file whose first twenty blocks were not cached; at this one,
        // never.
        withoutSetters.setProperty("uncache_aggressiveness", "10000");
        try (DBOptions database = DBOptions.getDBOptionsFromProps(totalOrder);
                ColumnFamilyOptions family = ColumnFamilyOptions.getColumnFamilyOptionsFromProps(withoutSetters)) {
            options = new Options(database, family);
        }
        options.setCreateIfMissing(create)
                // LogRecovery has left only whole logs. The default mode would drop what follows a fault, in silence.
                .setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords)
                // Flushed logs are moved aside instead of deleted, and CommitStream decides how long they stay.
                .setWalTtlSeconds(Integer.MAX_VALUE)
                .setWriteBufferManager(memory.memtables)
                .setWriteBufferSize(memory.memtableSize())
                .setArenaBlockSize(memory.arenaBlockSize())
                // A sync is quicker on blocks that are reserved already. With one column family this limit does nothing
                // but set how many are reserved at a time, which would be a whole memtable's worth for each space.
                .setMaxTotalWalSize(RESERVED_BYTES)
                .setManifestPreallocationSize(RESERVED_BYTES / 16)
                // It grows with each flush, and is read whole at opening. RocksDB raises this limit for a large store.
                .setMaxManifestFileSize(RESERVED_BYTES / 16)
                .setMaxFileOpeningThreads(1)
                .setMaxBackgroundJobs(Math.max(2, Runtime.getRuntime().availableProcessors() / 2))
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setBottommostCompressionType(CompressionType.ZSTD_COMPRESSION)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(3)
                .setStatsDumpPeriodSec(0)
                .setStatsPersistPeriodSec(0)
                .useCappedPrefixExtractor(Keys.VERTEX_PREFIX_LENGTH)
                .setMemtablePrefixBloomSizeRatio(memory.memtableFilterShare())
                .setTableFormatConfig(new BlockBasedTableConfig()
                        .setBlockCache(memory.blocks)
                        .setBlockSize(BLOCK_BYTES)
                        .setFilterPolicy(filter)
                        // A filter on whole keys would cost more than a byte for each copy of each edge.
                        .setWholeKeyFiltering(false)
                        // In one piece, a file's index would be read whole again whenever a small cache had dropped it.
                        .setIndexType(IndexType.kTwoLevelIndexSearch)
                        .setEnableIndexCompression(false)
                        .setCacheIndexAndFilterBlocks(true)
                        .setCacheIndexAndFilterBlocksWithHighPriority(true)
                        .setPinL0FilterAndIndexBlocksInCache(true));
        options.setTablePropertiesCollectorFactory(List.of(mostlyDeleted));
    }

    /** Merges files only with others of their size, and with the oldest once they have grown to half of those. */
    void rewritingLittle() {
        try (CompactionOptionsUniversal universal = new CompactionOptionsUniversal()) {
            options.setCompactionStyle(CompactionStyle.UNIVERSAL)
                    .setCompactionOptionsUniversal(universal.setMaxSizeAmplificationPercent(50))
                    .setLevel0FileNumCompactionTrigger(8)
                    .setPeriodicCompactionSeconds(0)
                    .setTtl(0);
        }
    }

    @Override
    public void close() {
        options.close();
        filter.close();
        mostlyDeleted.close();
    }
}
