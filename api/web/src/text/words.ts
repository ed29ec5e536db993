/** Gives `soi_change` as "Soi change". */
export function label(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** Makes a sentence of an error's text. One that starts with a name or a pointer keeps its case. */
export function sentence(text: string): string {
  const opened = text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.?!]$/.test(opened) ? opened : `${opened}.`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
