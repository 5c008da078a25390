// Reads git's patches. Lines end at \n alone and a hunk is as long as it says, so a file's text cannot pose as a header.

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const ESCAPES = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const KINDS = { "+": "added", "-": "removed" };

function unquoted(name) {
  if (!name.startsWith('"')) return name.replace(/\t$/, "");
  const bytes = (run) => Uint8Array.from(run.match(/\d{3}/g), (octal) => Number.parseInt(octal, 8));
  return name
    .slice(1, name.lastIndexOf('"'))
    .replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, run, letter) =>
      run ? new TextDecoder().decode(bytes(run)) : (ESCAPES[letter] ?? letter),
    );
}

const pathOf = (name) => unquoted(name).replace(/^[ab]\//, "");

/** Both names are alike unless later lines give them, so the second starts in the middle. */
const secondName = (names) => pathOf(names.slice((names.length + 1) / 2));

function readHeader(file, line) {
  const [, key, value] =
    line.match(/^(\+\+\+|---|rename from|rename to|new file mode|deleted file mode|new mode|Binary files) (.*)/s) ?? [];
  if ((key === "+++" || key === "---") && value !== "/dev/null") file.path = pathOf(value);
  else if (key === "rename to") file.path = unquoted(value);
  else if (key === "rename from") file.from = unquoted(value);
  else if (key === "new file mode") file.marks.push({ 100755: "New, executable", 120000: "New link" }[value] ?? "New");
  else if (key === "deleted file mode") file.marks.push("Deleted");
  else if (key === "new mode") file.marks.push(value === "100755" ? "Now executable" : "No longer executable");
  else if (key === "Binary files") file.marks.push("Binary");
}

/** Where every line ends in CRLF that is no news. Where only some do, it shows. */
function trimLineEnds(file) {
  const lines = file.rows.filter((row) => row.kind !== "note");
  const ended = lines.filter((row) => !row.last);
  if (ended.every((row) => row.code.endsWith("\r"))) for (const row of lines) row.code = row.code.replace(/\r$/, "");
}

/** Files of `{ path, from, marks, added, removed, rows }`. A row has a `kind`, its `code`, and its `old` and `new` numbers. */
export function parsed(patch) {
  const files = [];
  const next = { old: 0, new: 0 };
  const left = { old: 0, new: 0 };
  const take = (side) => {
    left[side]--;
    return next[side]++;
  };
  // A patch may have lost the blank lines and the \r at its very end.
  for (const line of patch.split("\n")) {
    const file = files.at(-1);
    if (line.startsWith("diff --git ")) {
      files.push({ path: secondName(line.slice("diff --git ".length)), marks: [], added: 0, removed: 0, rows: [] });
      left.old = left.new = 0;
    } else if (line.startsWith("\\") && file?.rows.length) {
      file.rows.at(-1).last = true;
      file.rows.push({ kind: "note", code: line.slice(2) });
    } else if (left.old > 0 || left.new > 0) {
      const kind = KINDS[line[0]] ?? "kept";
      if (kind !== "kept") file[kind]++;
      file.rows.push({
        kind,
        code: line.slice(1),
        old: kind === "added" ? undefined : take("old"),
        new: kind === "removed" ? undefined : take("new"),
      });
    } else if (file && HUNK.test(line)) {
      [next.old, left.old, next.new, left.new] = line
        .match(HUNK)
        .slice(1)
        .map((figure) => Number(figure ?? 1));
      if (next.old > 1 || next.new > 1 || file.rows.length > 0) file.rows.push({ kind: "note", code: line });
    } else if (file) {
      readHeader(file, line);
    }
  }
  const end = files.at(-1)?.rows.at(-1);
  if (end) end.last = true;
  files.forEach(trimLineEnds);
  return files;
}

export const showsLine = (files, path, line) =>
  line !== undefined && files.some((file) => file.path === path && file.rows.some((row) => row.new === line));
