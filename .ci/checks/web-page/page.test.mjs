// The tests share one server and run in order: those that log in come last, since the first user closes it to the others.
import "./pictures.mjs";
import "./tables.mjs";
import "./editor.mjs";
import "./administration.mjs";
import "./loading.mjs";
import "./connection.mjs";
import "./logins.mjs";
