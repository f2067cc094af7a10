/** One value that the browser keeps for one user in one space. It is read afresh each time, since tabs share it. */
export class Stored {
  #storage;
  #key;

  /** @param storage localStorage, or sessionStorage for what belongs to one tab */
  constructor(storage, name, space) {
    this.#storage = storage;
    this.#key = JSON.stringify([`cairn.${name}`, space.user, space.name]);
  }

  get() {
    return JSON.parse(this.#storage.getItem(this.#key));
  }

  /** Returns false if the storage is full, which must not keep a query from running. */
  set(value) {
    try {
      this.#storage.setItem(this.#key, JSON.stringify(value));
      return true;
    } catch (error) {
      if (error.name !== "QuotaExceededError") throw error;
      return false;
    }
  }

  remove() {
    this.#storage.removeItem(this.#key);
  }
}
