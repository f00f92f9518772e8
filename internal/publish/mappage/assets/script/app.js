import { SearchBox } from './controls/searchbox.js';
import { tableOf } from './controls/table.js';
import { showToolbar } from './controls/toolbar.js';
import { byId, fill, visible } from './dom.js';
import { Estate } from './model/estate.js';
import { shownOf } from './model/shown.js';
import { changed, selecting, viewOf } from './model/view.js';
import { panelOf } from './panel/panel.js';
import { sceneOf } from './picture/choose.js';
import { drawScene, panByDragging } from './picture/draw.js';

/** Shows what the address names. Every control only changes the address. */
export class App {
  filters = /** @type {HTMLDetailsElement} */ (byId('filters'));

  /** @param {Content} content */
  constructor(content) {
    this.estate = new Estate(content);
    this.searchBox = new SearchBox(content, () => this.focusHeading());
    this.scene = this.show();
    panByDragging(byId('picture'));
    new ResizeObserver(() => this.draw()).observe(byId('stage'));
    addEventListener('hashchange', () => this.follow());
    addEventListener('keydown', event => this.press(event));
    for (const event of ['click', 'focusin']) {
      addEventListener(event, ({ target }) => { this.filters.open &&= target instanceof Node && this.filters.contains(target); });
    }
    byId('skip').onclick = () => this.focusHeading();
    byId('theme').onclick = () => {
      const isDark = getComputedStyle(document.documentElement).colorScheme === 'dark';
      location.assign(changed(viewOf(location.hash), { theme: isDark ? 'light' : 'dark' }));
    };
  }

  show() {
    const view = viewOf(location.hash);
    const shown = shownOf(this.estate, view);
    const scene = sceneOf(shown);
    Object.assign(document.documentElement.dataset, { theme: view.theme, tab: view.tab });
    document.title = visible(`${shown.subject.title}: estate map`);
    showToolbar(shown);
    fill(byId('table'), view.tab === 'table' && tableOf(shown));
    fill(byId('panel'), panelOf(shown, scene.between(view.from, view.to)));
    byId('panel').scrollTop = 0;
    return scene;
  }

  draw() {
    const frame = byId('picture');
    const focused = frame.contains(document.activeElement) && document.activeElement?.getAttribute('href');
    if (frame.offsetWidth) drawScene(this.scene);
    else fill(frame, undefined);
    [...frame.querySelectorAll('a')].find(link => link.getAttribute('href') === focused)?.focus();
  }

  /** A control keeps the focus. If it is gone, or it was the search, the focus goes to the heading of what is now shown. */
  follow() {
    const control = document.activeElement?.id ?? '';
    fill(byId('picture'), undefined);
    this.scene = this.show();
    this.draw();
    if (control && control !== 'search' && control !== 'here' && document.getElementById(control)) byId(control).focus();
    else this.focusHeading();
  }

  focusHeading() {
    const panel = byId('panel');
    (panel.offsetWidth ? panel.querySelector('h1') : byId('here'))?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === '/' && event.target !== this.searchBox.input) {
      event.preventDefault();
      this.searchBox.input.focus();
    } else if (event.key === 'Escape' && this.filters.open) {
      this.filters.open = false;
      this.filters.querySelector('summary')?.focus();
    } else if (event.key === 'Escape') {
      const { view } = this.scene.shown;
      const outer = [...byId('crumbs').querySelectorAll('a')].at(-2);
      location.assign(view.from ? changed(view, { from: '', to: '' }) : outer?.href ?? selecting(view, {}));
    }
  }
}
