import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const cairn = process.env.CAIRN;
const password = 'correct horse';
const patient = { timeout: 600_000 };
const clients = [];
let reader, writer;

async function connect(...args) {
  const client = new Client({ name: 'check', version: '1' });
  const env = { ...process.env, CAIRN_PASSWORD: password };
  await client.connect(new StdioClientTransport({ command: cairn, args: ['mcp', ...args], env }), patient);
  clients.push(client);
  return client;
}

async function call(client, name, args = {}) {
  const { content, isError } = await client.callTool({ name, arguments: args }, undefined, patient);
  return `${isError ? 'Error: ' : ''}${content[0].text}`;
}

const query = (client, gremlin, parameters = {}) => call(client, 'query', { gremlin, parameters });
const toolsOf = async (client) => (await client.listTools()).tools.map(({ name }) => name).sort();

before(async () => {
  writer = await connect('--data', 'data', '--write', '--max-results', '3');
  const filled = await call(writer, 'write', {
    gremlin: `g.call('cairn.index.create', [type: 'text', label: 'person', keys: ['bio'], name: 'bio'])
      g.call('cairn.index.create', [type: 'geo', label: 'person', keys: ['at'], name: 'at'])
      g.call('cairn.index.create', [label: 'person', keys: ['name'], name: 'byName'])
      g.addV('person').property(id, 'ada').property([name: 'Ada', bio: bio, at: 'POINT(0 51)', salary: 1])
      g.inject(1..10).unfold().addV('number')`,
    parameters: { bio: 'Wrote the first program' },
  });
  assert.match(filled, /Cut: these are only the first 3 results/);
  reader = await connect('--data', 'data', '--max-characters', '2000', '--set', 'cairn.server.queryTime=8s');
});

after(() => Promise.all(clients.map((client) => client.close())));

test('a write is whole although its answer is cut', async () => {
  assert.equal(await query(reader, "g.V().hasLabel('number').count()"), '10');
});

test('the schema, a query, a plan and a search', async () => {
  assert.match(await call(reader, 'schema', { label: 'person' }), /^Labels:\n.*"salary".*\n\nIndexes:[^]*"byName"/);
  assert.equal(await query(reader, "g.V().has('name', who).valueMap('name')", { who: 'Ada' }), '{"name":["Ada"]}');
  assert.equal(await query(reader, "g.V('nobody')"), 'No results.');
  const gremlin = "g.V().has('person', 'name', 'Ada').toList(); // who";
  assert.match(await call(reader, 'explain', { gremlin }), /byName/);
  assert.match(await call(reader, 'explain', { gremlin, profile: true }), /TOTAL/);
  assert.equal(JSON.parse(await call(reader, 'search', { index: 'bio', query: 'program' })).element.id, 'ada');
  assert.equal(JSON.parse(await call(reader, 'search', { index: 'at', near: [0, 51] })).distance < 1, true);
  assert.match(await query(reader, 'g.V().cuont()'), /^Error: .*Did you mean count\(\)/);
  assert.match(await call(reader, 'query', {}), /^Error: .*gremlin/);
});

test('it only reads, unless it is told otherwise', async () => {
  assert.deepEqual(await toolsOf(reader), ['explain', 'query', 'schema', 'search']);
  assert.deepEqual(await toolsOf(writer), ['explain', 'query', 'schema', 'search', 'write']);
  assert.match(await query(reader, 'g.V().drop()'), /^Error: .*--write/);
  assert.match(await query(writer, "g.V('ada').next().remove()"), /^Error: .*write tool/);
  assert.match(await query(reader, "g.call('cairn.index.drop', [name: 'bio'])"), /^Error: .*owner role/);
  assert.match(await call(writer, 'write', { gremlin: "g.io('out.json').write()" }), /^Error: io\(\)/);
  assert.equal(await query(reader, 'g.V().count()'), '11');
});

test('answers and time are capped', async () => {
  assert.match(await query(writer, 'g.inject(0).repeat(constant(1)).emit()'), /^1\n1\n1\nCut: /);
  const long = await query(reader, 'g.inject(1..9999)');
  assert.match(long, /\nCut: this is only the start/);
  assert.ok(long.length < 2200);
  assert.match(await query(reader, 'g.inject(0).repeat(constant(1)).until(is(2))'), /^Error: .*8000 ms/);
});

test('two of them and a command share the folder', async () => {
  const answers = await Promise.all(
    [1, 2, 3, 4].flatMap(() => [
      call(writer, 'write', { gremlin: "g.addV('x').label()" }),
      query(reader, "g.V('ada').id()"),
    ]),
  );
  assert.deepEqual(new Set(answers), new Set(['"x"', '"ada"']));
  assert.equal(execFileSync(cairn, ['query', '--data', 'data', "g.V().hasLabel('x').count()"]).toString(), '4\n');
});

test('a role holds on the folder, and through a server that takes the folder over', async () => {
  const addUser = (...args) => execFileSync(cairn, ['user', 'add', '--data', 'data', ...args], { input: password });
  addUser('--role', 'admin', 'root');
  addUser('--role', 'reader', '--properties', 'name', 'narrow');
  const narrow = await connect('--data', 'data', '--user', 'narrow', '--write');
  const expectRole = async () => {
    assert.equal(await query(narrow, "g.V('ada')"), '{"id":"ada","label":"person","properties":{"name":"Ada"}}');
    assert.match(await call(narrow, 'write', { gremlin: 'g.addV()' }), /^Error: A reader cannot/);
  };
  await expectRole();

  const server = spawn(cairn, ['serve', '--data', 'data', '--port', '0'], { stdio: ['ignore', 'ignore', 'pipe'] });
  try {
    let banner = '';
    while (!/localhost:\d+/.test(banner)) banner += (await once(server.stderr, 'data'))[0];
    await expectRole();
    const admin = await connect('--server', banner.match(/localhost:\d+/)[0], '--user', 'root', '--max-results', '1');
    assert.match(await query(admin, 'g.inject(0).repeat(constant(1)).emit()'), /^1\nCut: /);
    assert.match(await query(admin, "g.call('cairn.index.drop', [name: 'bio'])"), /^Error: .*owner role/);
  } finally {
    server.kill();
    await once(server, 'exit');
  }
});

test('a mistyped folder is refused, not made', async () => {
  await assert.rejects(connect('--data', 'dtaa'));
  assert.equal(existsSync('dtaa'), false);
});
