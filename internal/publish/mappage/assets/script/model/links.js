/**
 * The address of a line on its git host, or nothing if its repo has no web remote.
 * @param {Map<string, Repo>} repos by folder
 * @param {{file: string, line?: string}} place
 */
export function sourceLink(repos, { file, line = '1' }) {
  const parts = file.split('/');
  for (let depth = parts.length - 1; depth >= 0; depth--) {
    const repo = repos.get(parts.slice(0, depth).join('/'));
    if (!repo) continue;
    const path = parts.slice(depth).map(encodeURIComponent).join('/');
    return repo.link.replace('{path}', path).replace('{line}', line).replace('{next}', String(Number(line) + 1));
  }
  return '';
}
