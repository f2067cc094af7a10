// The frame. It shows what the connection's session and the address say: the space (?space=) and the page (#).
import { connection } from "./data/connection.js";
import { Space } from "./data/space.js";
import { attempt, button, field, fill, h, menu, problem } from "./dom.js";
import { explorePage } from "./pages/explore.js";
import { indexesPage } from "./pages/indexes.js";
import { jobsPage } from "./pages/jobs.js";
import { loadPage } from "./pages/load.js";
import { schemaPage } from "./pages/schema.js";
import { queryPage } from "./query/page.js";

/** Each makes {element, open(signal)} for a space. The signal, for a page that wants it, aborts when the user leaves. */
const PAGES = new Map([
  ["Query", queryPage],
  ["Explore", explorePage],
  ["Schema", schemaPage],
  ["Indexes", indexesPage],
  ["Load", loadPage],
  ["Jobs", jobsPage],
]);

const AWAY = "The server does not answer. This page goes on by itself when it is back.";

const banner = h("div.banner", { role: "status" });
const links = [...PAGES.keys()].map((name) => h("a", { href: `#${name.toLowerCase()}` }, name));
const spaces = h("label.space");
const account = h("span.account");
const header = h("header", {}, brand(), h("nav", {}, links), spaces, account);
const notice = h("div.centred");
const main = h("main", {}, notice);

/** The pages of each space that has been opened. They are kept, so that work goes on while the user looks elsewhere. */
const views = new Map();
let visit = new AbortController();
/** Whose pages are shown: a name, null on a server without users, or undefined when nobody's are. */
let shownUser;
let hasLoggedOut = false;

function brand() {
  return h("span.brand", {}, h("img", { src: "logo.svg", alt: "" }), h("span", {}, "Cairn"));
}

class SpaceView {
  element = h("div.pages");
  #pages = new Map();

  constructor(grant, user) {
    this.grant = JSON.stringify(grant);
    this.space = new Space(grant, user);
    this.element.addEventListener("edit", ({ detail }) => {
      history.pushState(null, "", "#query");
      route();
      this.#pages.get("Query").edit(detail);
    });
  }

  show(name, signal) {
    if (!this.#pages.has(name)) {
      this.#pages.set(name, PAGES.get(name)(this.space));
      this.element.append(this.#pages.get(name).element);
    }
    this.#pages.forEach((page, each) => (page.element.hidden = each !== name));
    this.#pages.get(name).open?.(signal);
    this.space.refresh();
  }
}

const askedSpace = () => new URLSearchParams(location.search).get("space");

function followSession() {
  const { loginRequired, user, spaces: grants } = connection.session;
  const isOut = loginRequired && user === null;
  for (const [name, view] of views) {
    if (!isOut && user === shownUser && grants.some((grant) => JSON.stringify(grant) === view.grant)) continue;
    view.space.close();
    view.element.remove();
    views.delete(name);
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  }
  if (isOut) {
    visit.abort();
    showLogin(shownUser === undefined || hasLoggedOut ? "" : "Log in to go on.");
    shownUser = undefined;
    return;
  }
  const isNewcomer = notice.querySelector(".login") || (shownUser !== undefined && user !== shownUser);
  if (isNewcomer && !grants.some(({ name }) => name === askedSpace())) {
    history.replaceState(null, "", location.pathname + location.hash);
  }
  shownUser = user;
  hasLoggedOut = false;
  route();
}

function route() {
  if (shownUser === undefined) return;
  const { user, spaces: grants } = connection.session;
  const asked = askedSpace();
  const grant =
    asked === null ? (grants.find((each) => each.default) ?? grants[0]) : grants.find(({ name }) => name === asked);
  const link = links.find(({ hash }) => hash === location.hash) ?? links[0];
  showHeader(user, grants, grant, link);

  if (grant && !views.has(grant.name)) {
    views.set(grant.name, new SpaceView(grant, user));
    main.append(views.get(grant.name).element);
  }
  views.forEach((view, name) => (view.element.hidden = name !== grant?.name));
  notice.hidden = Boolean(grant);
  const message =
    asked === null ? "You have no role in any space." : `There is no space named ${asked} in which you have a role.`;
  fill(notice, !grant && problem({ message }));
  visit.abort();
  visit = new AbortController();
  if (grant) views.get(grant.name).show(link.textContent, visit.signal);
}

function showHeader(user, grants, grant, link) {
  header.hidden = false;
  document.title = [link.textContent, grant?.name, "Cairn"].filter(Boolean).join(" · ");
  links.forEach((each) => (each.ariaCurrent = each === link ? "page" : null));
  const onchange = ({ target }) => {
    history.pushState(null, "", `?${new URLSearchParams({ space: target.value })}${location.hash}`);
    route();
    spaces.querySelector("select").focus();
  };
  const choice = menu(
    grants.map(({ name }) => name),
    null,
    { onchange },
  );
  choice.value = grant?.name ?? "";
  fill(spaces, h("span", {}, "Space"), choice);

  const failure = h("span");
  const leave = button("Log out", () =>
    attempt(leave, failure, () => {
      hasLoggedOut = true;
      return connection.logOut();
    }),
  );
  fill(
    account,
    user !== null && [h("span", {}, user, grant && h("span.quiet", {}, ` · ${grant.role}`)), leave, failure],
  );
}

function showLogin(reason) {
  const user = h("input", { autocomplete: "username", required: true });
  const password = h("input", { type: "password", autocomplete: "current-password", required: true });
  const submit = h("button.primary", {}, "Log in");
  const failure = h("div");
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(submit, failure, () => connection.logIn(user.value, password.value));
  };
  document.title = "Cairn";
  header.hidden = true;
  notice.hidden = false;
  fill(spaces);
  fill(account);
  fill(
    notice,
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
  );
  user.focus();
}

connection.addEventListener("session", followSession);
connection.addEventListener("away", () => fill(banner, AWAY));
connection.addEventListener("back", () => fill(banner));
addEventListener("popstate", route);
// A browser may keep a page that was left and show it again on Back, by when its user may have logged out.
addEventListener("pagehide", ({ persisted }) => persisted && fill(document.body));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// A file that is dropped beside its target would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

header.hidden = true;
fill(document.body, header, banner, main);
connection.watch();
