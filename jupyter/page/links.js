// A page that was sent alone has no neighbours, so links to them become text. It knows from the folder that it is in.
const folders = decodeURIComponent(location.pathname).split("/").slice(1, -1);

async function digest(text) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return [...bytes.slice(0, 6)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

if (!location.protocol.startsWith("http")) {
  const here = location.protocol === "file:" ? await Promise.all(folders.map((_, i) => digest(folders.slice(i).join("/")))) : [];
  const isAt = (name) => document.querySelector(`meta[name=${name}]`).content.split(" ").some((id) => here.includes(id));
  for (const link of document.querySelectorAll("a[href]")) {
    const address = link.getAttribute("href");
    // A folder may be moved or sent as a whole, but what is outside it stays behind.
    if (!/^(#|\/\/|[a-z][a-z\d+.-]*:)/i.test(address) && !isAt(address.startsWith("../") ? "path" : "folder")) link.removeAttribute("href");
  }
}
