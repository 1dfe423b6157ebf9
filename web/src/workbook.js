// Writes xlsx, in which a cell has a type: =SUM(A1) stays text, and MARCH1 does not become a date.

const schemas = "http://schemas.openxmlformats.org";
const relations = `${schemas}/officeDocument/2006/relationships`;
const sheetTypes = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/** Excel's limits, for a sheet and for a cell. */
export const maxColumns = 16384;
export const maxFieldLength = 32767;

/** @param {Field} field */
function formatFieldXml(field) {
  if (typeof field !== "string") return Number.isFinite(field) ? `<c><v>${field}</v></c>` : "<c/>";
  // The format writes a control character as _x0001_, so an underscore that starts such a pattern is written so too.
  const text = field
    .replace(
      /_(?=x[0-9a-fA-F]{4}_)|[^ -\ufffd]/g,
      (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, "0")}_`
    )
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<c t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}

/**
 * @param {number} bytes of each
 * @param {number[]} values
 */
function encodeLittleEndian(bytes, ...values) {
  return Uint8Array.from(
    { length: bytes * values.length },
    (_, i) => values[Math.floor(i / bytes)] >>> (8 * (i % bytes))
  );
}

/**
 * The browser's gzip gives all that a zip entry needs: deflated bytes between a 10-byte header and their checksum.
 * @param {[string, string][]} files each with an ASCII name
 */
async function createZip(files) {
  const entries = [];
  const directory = [];
  for (const [name, text] of files) {
    const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
    const gzip = await new Response(stream).blob();
    const [deflated, checksum, size] = [gzip.slice(10, -8), gzip.slice(-8, -4), gzip.slice(-4)];
    const [version, method, firstOf1980] = [20, 8, 33];
    const fields = new Blob([
      encodeLittleEndian(2, version, 0, method, 0, firstOf1980),
      ...[checksum, encodeLittleEndian(4, deflated.size), size],
      encodeLittleEndian(2, name.length, 0),
    ]);
    const offset = new Blob(entries).size;
    directory.push(
      "PK\x01\x02",
      encodeLittleEndian(2, version),
      fields,
      encodeLittleEndian(2, 0, 0, 0),
      encodeLittleEndian(4, 0, offset),
      name
    );
    entries.push("PK\x03\x04", fields, name, deflated);
  }
  const sizes = encodeLittleEndian(4, new Blob(directory).size, new Blob(entries).size);
  const end = ["PK\x05\x06", encodeLittleEndian(2, 0, 0, files.length, files.length), sizes, encodeLittleEndian(2, 0)];
  return new Blob([...entries, ...directory, ...end], { type: `${sheetTypes}.sheet` });
}

/**
 * @param {string} type
 * @param {string[]} targets
 */
function formatRelationsXml(type, targets) {
  const each = targets.map((target, i) => `<Relationship Id="r${i}" Type="${relations}/${type}" Target="${target}"/>`);
  return `<Relationships xmlns="${schemas}/package/2006/relationships">${each.join("")}</Relationships>`;
}

/** @param {Record<string, Field[][]>} sheets the rows of each, under a name of plain words */
export function makeWorkbook(sheets) {
  const names = Object.keys(sheets);
  const parts = names.map((_, i) => `worksheets/sheet${i + 1}.xml`);
  const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
  const types = [
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    `<Override PartName="/xl/workbook.xml" ContentType="${sheetTypes}.sheet.main+xml"/>`,
    ...parts.map((part) => `<Override PartName="/xl/${part}" ContentType="${sheetTypes}.worksheet+xml"/>`),
  ];
  const tabs = names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`);
  /** @type {[string, string][]} */
  const files = [
    ["[Content_Types].xml", `<Types xmlns="${schemas}/package/2006/content-types">${types.join("")}</Types>`],
    ["_rels/.rels", formatRelationsXml("officeDocument", ["xl/workbook.xml"])],
    ["xl/workbook.xml", `<workbook ${main} xmlns:r="${relations}"><sheets>${tabs.join("")}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", formatRelationsXml("worksheet", parts)],
  ];
  names.forEach((name, i) => {
    const rows = sheets[name].map((row) => `<row>${row.map(formatFieldXml).join("")}</row>`);
    files.push([`xl/${parts[i]}`, `<worksheet ${main}><sheetData>${rows.join("")}</sheetData></worksheet>`]);
  });
  return createZip(files);
}
