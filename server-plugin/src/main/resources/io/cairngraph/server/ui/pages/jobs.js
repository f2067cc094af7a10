// What the server is doing: queries, open transactions and jobs.
import { attempt, badge, button, count, duration, h, shorten } from "../dom.js";
import { liveTable } from "./live-table.js";

/** This page's own requests would otherwise see each other. */
const OWN_QUERY = /^g\.call\('cairn\.((job|query|transaction|index)\.list|schema)', parameters\)$|^\(being parsed\)$/;

export function jobsPage(space) {
  const failure = h("div");
  const keyOf = ({ id }) => id;
  const scope = space.isAdmin ? "of all users" : "only your own; an admin sees everyone's";
  const none = (state) => (space.isAdmin ? `None are ${state}.` : `None of yours are ${state}.`);
  const who = { name: "User", cell: ({ user, address }) => [user, h("span.quiet", {}, ` ${address}`)] };
  const where = { name: "Space", cell: ({ space }) => space };
  const time = (name, key) => ({ name, numeric: true, cell: (item) => duration(item[key]) });
  const cancelling = (kind, mayCancel = () => true) => ({
    name: "",
    numeric: true,
    cell: (item) =>
      mayCancel(item) &&
      button(
        "Cancel",
        ({ target }) => attempt(target, failure, () => space.call(`cairn.${kind}.cancel`, { id: item.id })),
        "danger",
      ),
  });

  const tables = [
    liveTable({
      title: "Running queries",
      scope,
      empty: none("running"),
      keyOf,
      load: async () => (await space.call("cairn.query.list")).filter(({ query }) => !OWN_QUERY.test(query)),
      columns: [
        { name: "Query", cell: ({ query }) => h("code", { title: query }, shorten(query, 200)) },
        who,
        where,
        time("Time", "milliseconds"),
        cancelling("query"),
      ],
    }),
    liveTable({
      title: "Open transactions",
      scope,
      empty: none("open"),
      keyOf,
      load: () => space.call("cairn.transaction.list"),
      columns: [
        who,
        where,
        time("Open for", "milliseconds"),
        time("Idle for", "idleMilliseconds"),
        cancelling("transaction"),
      ],
    }),
    liveTable({
      title: "Jobs",
      empty: "None have run lately.",
      keyOf,
      load: async () => (await space.call("cairn.job.list")).sort((a, b) => b.id - a.id),
      columns: [
        {
          name: "Job",
          cell: ({ kind, description = kind, error }) => [description, error && h("p.failure", {}, error)],
        },
        { name: "State", cell: ({ state }) => badge(state) },
        { name: "Progress", cell: progressOf },
        {
          name: "Started",
          cell: ({ started }) =>
            h("time", {}, new Date(started).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" })),
        },
        {
          name: "Took",
          numeric: true,
          cell: ({ started, ended }) => ended && duration(new Date(ended) - new Date(started)),
        },
        cancelling("job", ({ ended }) => space.isOwner && !ended),
      ],
    }),
  ];
  return {
    element: h(
      "div.page",
      {},
      failure,
      tables.map(({ element }) => element),
    ),
    open: (signal) => tables.forEach((each) => each.follow(signal)),
  };
}

function progressOf({ ended, stage = "", done, total }) {
  if (ended) return null;
  return [
    total > 0 && h("progress", { max: total, value: done }),
    h("span.quiet", {}, ` ${stage} ${done > 0 ? count(done) : ""}`),
  ];
}
