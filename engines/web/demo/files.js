/** The URL of a file in this folder, whatever is in its name. @param {string} path */
export const url = (path) => path.split("/").map(encodeURIComponent).join("/");

/** @param {string} path */
export async function get(path) {
  const response = await fetch(url(path));
  if (!response.ok) throw new Error(`${path} could not be loaded: ${response.status}`);
  return response;
}

/** @param {string} path */
export const json = async (path) => (await get(path)).json();
