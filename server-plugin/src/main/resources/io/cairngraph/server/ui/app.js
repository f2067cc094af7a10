// The frame: who is logged in, which space is open (?space=), and which page (#).
import { attempt, button, field, fill, h, problem } from "./dom.js";
import { indexesPage } from "./indexes-page.js";
import { jobsPage } from "./jobs-page.js";
import { queryPage } from "./query-page.js";
import { schemaPage } from "./schema-page.js";
import { events, logIn, logOut, session, Space } from "./server.js";

/** Each makes {element, open(signal)} for a space. The signal aborts when the user leaves the page. */
const PAGES = new Map([
  ["Query", queryPage],
  ["Schema", schemaPage],
  ["Indexes", indexesPage],
  ["Jobs", jobsPage],
]);

let visit = new AbortController();

const brand = () => h("span.brand", {}, h("img", { src: "logo.svg", alt: "" }), h("span", {}, "Cairn"));

function leavePage() {
  visit.abort();
  visit = new AbortController();
}

async function start(reason) {
  leavePage();
  window.onhashchange = null;
  try {
    const { loginRequired, user, spaces } = await session();
    if (loginRequired && user === null) showLogin(reason);
    else showSpace(user, spaces);
  } catch (error) {
    fill(document.body, h("main.centred", {}, problem(error)));
  }
}

function showLogin(reason = "") {
  const user = h("input", { autocomplete: "username", required: true });
  const password = h("input", { type: "password", autocomplete: "current-password", required: true });
  const submit = h("button.primary", {}, "Log in");
  const failure = h("div");
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(submit, failure, () => logIn(user.value, password.value).then(() => start()));
  };
  fill(
    document.body,
    h(
      "main.centred",
      {},
      h(
        "form.card.login",
        { onsubmit },
        brand(),
        reason && h("p.quiet", {}, reason),
        field("User", user),
        field("Password", password),
        failure,
        submit,
      ),
    ),
  );
  user.focus();
}

function showSpace(user, spaces) {
  const asked = new URLSearchParams(location.search).get("space");
  const found =
    asked === null ? (spaces.find((space) => space.default) ?? spaces[0]) : spaces.find(({ name }) => name === asked);
  const links = [...PAGES.keys()].map((name) => h("a", { href: `#${name.toLowerCase()}` }, name));
  const main = h("main");
  fill(
    document.body,
    h(
      "header",
      {},
      brand(),
      h("nav", {}, links),
      spaceMenu(spaces, found),
      user !== null && account(user, found, main),
    ),
    main,
  );
  if (!found) {
    const message =
      asked === null ? "You have no role in any space." : `There is no space named ${asked} in which you have a role.`;
    fill(main, h("div.centred", {}, problem({ message })));
    return;
  }

  const space = new Space(found, user);
  const made = new Map();
  window.onhashchange = () => {
    const link = links.find(({ hash }) => hash === location.hash) ?? links[0];
    const name = link.textContent;
    links.forEach((each) => (each.ariaCurrent = each === link ? "page" : null));
    document.title = `${name} · ${space.name} · Cairn`;
    if (!made.has(name)) made.set(name, PAGES.get(name)(space));
    leavePage();
    fill(main, made.get(name).element);
    made.get(name).open(visit.signal);
  };
  window.onhashchange();
}

function spaceMenu(spaces, current) {
  const onchange = (event) => (location.search = new URLSearchParams({ space: event.target.value }));
  const menu = h(
    "select",
    { onchange },
    spaces.map(({ name }) => h("option", { value: name }, name)),
  );
  menu.value = current?.name ?? "";
  return h("label.space", {}, h("span", {}, "Space"), menu);
}

function account(user, space, failures) {
  const leave = button("Log out", () => attempt(leave, failures, () => logOut().then(() => start())));
  return h("span.account", {}, h("span", {}, user, space && h("span.quiet", {}, ` · ${space.role}`)), leave);
}

events.addEventListener("loggedout", () => document.querySelector(".login") || start("Log in to go on."));
start();
