import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import current from 'gremlin';
import currentStrategies from 'gremlin/lib/process/traversal-strategy.js';
import gremlin35 from 'gremlin35';
import strategies35 from 'gremlin35/lib/process/traversal-strategy.js';
import gremlin36 from 'gremlin36';
import strategies36 from 'gremlin36/lib/process/traversal-strategy.js';
import old from 'gremlin37';
import oldStrategies from 'gremlin37/lib/process/traversal-strategy.js';

const url = `ws://localhost:${process.env.CAIRN_PORT}/gremlin`;
const hour = (n) => new Date(Date.UTC(2024, 4, 1, n));
const strategies = { 3.8: currentStrategies, 3.7: oldStrategies, 3.6: strategies36, 3.5: strategies35 };
const opened = [];
after(() => Promise.all(opened.map((each) => each.close())));

// One vertex with values that only Java has types for.
const typed = (type, value) => ({ '@type': `gx:${type}`, '@value': value });
const bindings = { time: typed('LocalTime', '12:30'), period: typed('Period', 'P1M'), letter: typed('Char', 'c'), price: typed('BigDecimal', 1.5) };
const script = `g.addV('sample').property(id, 'sample')${Object.keys(bindings).map((key) => `.property('${key}', ${key})`).join('')}`;
const stored = await fetch(url.replace('ws', 'http'), {
  method: 'POST',
  headers: { 'Content-Type': 'application/vnd.gremlin-v3.0+json' },
  body: JSON.stringify({ requestId: crypto.randomUUID(), op: 'eval', processor: '', args: { gremlin: script, bindings } }),
});
assert.equal(stored.status, 200);

function connect(gremlin, mimeType) {
  const connection = new gremlin.driver.DriverRemoteConnection(url, { mimeType });
  opened.push(connection);
  return gremlin.process.AnonymousTraversalSource.traversal().withRemote(connection);
}

for (const mimeType of ['application/vnd.gremlin-v3.0+json', 'application/vnd.graphbinary-v1.0']) {
  for (const [line, gremlin] of Object.entries({ 3.8: current, 3.7: old, 3.6: gremlin36, 3.5: gremlin35 })) {
    const label = `${line} ${mimeType}`;
    const g = connect(gremlin, mimeType);

    test(`${label}: iterate() writes, and scripts take parameters`, async () => {
      await g.addV(label).property('name', 'ann').iterate();
      const client = new gremlin.driver.Client(url, { mimeType });
      opened.push(client);
      const names = await client.submit('g.V().hasLabel(kind).values("name")', { kind: label });
      assert.deepEqual(names.toArray(), ['ann']);
      await assert.rejects(client.submit('[1].each { it }'), /Groovy is not available/);
    });

    test(`${label}: a transaction commits, rolls back and conflicts`, async () => {
      const ann = (source) => source.V().has(label, 'name', 'ann');
      const [winner, loser, abandoned] = [g.tx(), g.tx(), g.tx()];
      await ann(winner.begin()).property('age', 1).iterate();
      await ann(loser.begin()).property('age', 2).iterate();
      await ann(abandoned.begin()).drop().iterate();
      await abandoned.rollback();
      await winner.commit();
      await assert.rejects(loser.commit(), { statusCode: 596 });
      await loser.close(); // Before 3.7, a commit that fails leaves its connection open.
      assert.deepEqual(await ann(g).values('age').toList(), [1]);
    });

    test(`${label}: every value can be read`, async () => {
      assert.equal((await g.V('sample').next()).value.label, 'sample');
      const { value } = await g.V('sample').elementMap().next();
      assert.deepEqual(Object.keys(bindings).map((key) => value.get(key)), ['12:30', 'P1M', 'c', 1.5]);
      assert.equal((await g.V('sample').values('time').tree().toList()).length, 1);
      assert.equal((await g.V('sample').profile().toList()).length, 1);
    });

    test(`${label}: strategies apply`, async () => {
      const { ReadOnlyStrategy, SubgraphStrategy } = strategies[line];
      await assert.rejects(g.withStrategies(new ReadOnlyStrategy()).addV().iterate(), /read only/);
      const own = g.withStrategies(new SubgraphStrategy({ vertices: gremlin.process.statics.hasLabel(label) }));
      assert.deepEqual(await own.V().label().toList(), [label]);
    });

    test(`${label}: an idempotency key writes once`, async () => {
      const order = () => g.with_('idempotencyKey', label).addV(`order ${label}`).id().toList();
      assert.deepEqual(await order(), await order());
      assert.equal((await g.V().hasLabel(`order ${label}`).toList()).length, 1);
    });
  }

  test(`${mimeType}: a time window is the same from both lines`, async () => {
    const sources = [current, old].map((gremlin) => [connect(gremlin, mimeType), gremlin.process.P]);
    for (const [offset, [g]] of sources.entries()) {
      for (const n of [0, 2, 4]) await g.addV(mimeType).property('at', hour(n + offset)).iterate();
    }
    for (const [g, P] of sources) {
      const window = await g.V().has(mimeType, 'at', P.between(hour(1), hour(5))).values('at').order().toList();
      assert.deepEqual(window, [1, 2, 3, 4].map(hour));
    }
  });
}

test('3.7: store() runs', async () => {
  assert.deepEqual(await connect(old).inject(1, 2).store('x').cap('x').unfold().toList(), [1, 2]);
});
