package io.cairngraph.engine;

import io.cairngraph.UnavailableException;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.engine.admin.Declarations;
import io.cairngraph.engine.admin.IndexBuilder;
import io.cairngraph.engine.admin.LabelChanges;
import io.cairngraph.engine.admin.Reclaimer;
import io.cairngraph.engine.admin.Removals;
import io.cairngraph.engine.admin.Sweeper;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.engine.commit.CommitBuilder;
import io.cairngraph.engine.feed.Feed;
import io.cairngraph.engine.search.SearchFolder;
import io.cairngraph.engine.search.SearchIndexes;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.WriteBuffer;
import io.cairngraph.store.Store;
import java.util.List;

/** One open space: the core, wired to the parts that commit, follow commits and run jobs. */
public final class Engine extends EngineCore implements AutoCloseable {
    private final Feed feed = new Feed(this);
    private final SearchIndexes searchIndexes;
    private final IndexBuilder indexBuilder;
    private final Declarations declarations;
    private final Sweeper sweeper;
    private final Reclaimer reclaimer = new Reclaimer(this);
    private final Removals removals;

    /** Takes over the store, and closes it with itself. */
    public Engine(Store store, SpaceHeader header, Memory memory) {
        this(store, header, memory, SearchFolder.within(store));
    }

    /** For a store that has no folder of its own. */
    Engine(Store store, SpaceHeader header, Memory memory, SearchFolder searchFolder) {
        super(store, header, memory);
        this.searchIndexes = new SearchIndexes(this, searchFolder);
        this.indexBuilder = new IndexBuilder(this, searchIndexes);
        this.declarations = new Declarations(this, indexBuilder, feed);
        this.sweeper = new Sweeper(this, indexBuilder, feed);
        this.removals = new Removals(this, sweeper, feed);
        betweenCommits(searchIndexes::open);
        sweeper.clockMark.recover();
        jobs().open();
        sweeper.start();
        if (!store.isStandby()) {
            reclaimer.start();
        }
    }

    @Override
    protected void commit(Transaction transaction, WriteBuffer writes) {
        CommitBuilder.commit(transaction, writes);
    }

    @Override
    protected void checkSearchable(IndexDefinition index, int keyId, Object value) {
        SearchIndexes.check(catalog(), index, keyId, List.of(value));
    }

    @Override
    protected void applied(Store.Change change) {
        searchIndexes.apply(change);
    }

    @Override
    protected void skipped(long number) {
        searchIndexes.skipTo(number);
    }

    /** The engine that began a transaction. */
    public static Engine of(Transaction transaction) {
        return (Engine) transaction.engine();
    }

    public LabelChanges labelChanges() {
        return new LabelChanges(this, feed);
    }

    public IndexBuilder indexBuilder() {
        return indexBuilder;
    }

    public Declarations declarations() {
        return declarations;
    }

    public Removals removals() {
        return removals;
    }

    public SearchIndexes searchIndexes() {
        return searchIndexes;
    }

    public Feed feed() {
        return feed;
    }

    public Reclaimer reclaimer() {
        return reclaimer;
    }

    public Sweeper sweeper() {
        return sweeper;
    }

    /** Open transactions are lost, and their next read or commit fails. */
    @Override
    public void close() {
        if (markClosed()) {
            Store store = store();
            try (store) {
                boolean wasSweeping = sweeper.stop();
                reclaimer.stop();
                jobs().close();
                searchIndexes.close();
                if (wasSweeping) {
                    sweeper.clockMark.store();
                }
                if (!store.isStandby()) {
                    catalog().ordinals().giveBackUnused();
                }
            } catch (UnavailableException clusterIsAway) {
                // The ordinals stay unused, as after a crash.
            } finally {
                cache().reset(Long.MAX_VALUE);
            }
        }
    }
}
