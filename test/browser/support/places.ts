const SCREENS = {
  upright: { width: 360, height: 640 },
  sideways: { width: 640, height: 360 },
  desktop: { width: 1280, height: 800 },
};

/** The table's buttons in English and Russian, and what each is. Any other control is harmless, as is the board. */
// biome-ignore format: a table
const BUTTONS = {
  roll: ['Roll', 'Бросить', 'harmless'],
  undo: ['Undo', 'Отменить', 'harmless'],
  stop: ['Stop', 'Стоп', 'harmless'],
  cancel: ['Cancel', 'Не надо', 'harmless'],
  previous: ['Previous move', 'Предыдущий ход', 'harmless'],
  back: ['Back to the game', 'К игре', 'harmless'],
  showPanel: ['Continue', 'Продолжить', 'harmless'],
  double: ['Double', 'Удвоить', 'own call'],
  finish: ['Finish for me', 'Доиграть', 'own call'],
  take: ['Take', 'Принять', 'consent'],
  accept: ['Accept', 'Принять', 'consent'],
  drop: ['Drop', 'Пас', 'refusal'],
  decline: ['Decline', 'Отклонить', 'refusal'],
  resign: ['Resign', 'Сдаться', 'resignation'],
  confirm: ['Confirm', 'Подтвердить', 'confirm'],
  yes: ['Yes, .+', 'Да, .+', 'yes'],
};

/** Runs in the page. What covers the table for a while is left out: the walk taps through it instead. */
async function controlsInSight() {
  scrollTo(0, 0);
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const isCover = (control) => control.closest('dialog, .table-panel, .toast, .move-list *');
  const controls = [...document.querySelectorAll('.board, .move-list, button, a, input, summary')]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }) && !isCover(control))
    .map((control) => ({
      name: control.matches('.board') ? 'the board' : (control.ariaLabel ?? control.textContent),
      isClipped: control.matches('.actions button') && control.scrollWidth > control.clientWidth,
      ...control.getBoundingClientRect().toJSON(),
    }));
  const isRollHidden = [...document.querySelectorAll('.table .thrown-die')].some((die) => {
    const { x, y, width, height } = die.getBoundingClientRect();
    return !document.elementFromPoint(x + width / 2, y + height / 2).closest('.board > svg, .board-spot');
  });
  return { controls, isRollHidden };
}

function overlap(a, b) {
  return a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
}

/** Keeps the rectangle of every control of a page, in every state that it is shown and on every screen. */
export function watchPlaces(page, language, screen) {
  const patternOf = (key) => new RegExp(`^${BUTTONS[key][language === 'en' ? 0 : 1]}$`);
  const keysOf = ({ name }) => Object.keys(BUTTONS).filter((key) => patternOf(key).test(name));
  const unseen = new Set(Object.keys(BUTTONS));
  const places = Object.fromEntries(Object.keys(SCREENS).map((name) => [name, []]));
  const others = Object.keys(SCREENS).filter((name) => name !== screen);

  return {
    unseen,
    control: (key) => page.getByRole('button', { name: patternOf(key) }),

    /** Gives what is wrong with this state: above all, a place that a control of another kind has had or has. */
    async record(state, { mayHideRoll = false } = {}) {
      const faults = new Set();
      for (const name of [...others, screen]) {
        await page.setViewportSize(SCREENS[name]);
        const { controls, isRollHidden } = await page.evaluate(controlsInSight);
        if (isRollHidden && !mayHideRoll) faults.add(`${name}: the roll is hidden`);
        for (const control of controls) {
          const kind = BUTTONS[keysOf(control)[0]]?.[2] ?? 'harmless';
          for (const key of keysOf(control)) unseen.delete(key);
          for (const other of places[name].filter((each) => each.kind !== kind && overlap(each, control)))
            faults.add(`${name}: ${control.name} shares a place with ${other.name}`);
          if (control.isClipped) faults.add(`${name}: ${control.name} does not fit its button`);
          if (kind !== 'harmless' && control.bottom > SCREENS[name].height)
            faults.add(`${name}: ${control.name} is below the fold`);
          places[name].push({ ...control, kind });
        }
        if (process.env.SCREENS)
          await page.screenshot({ path: `${process.env.SCREENS}/places-${language}-${name}-${state}.png` });
      }
      return [...faults];
    },
  };
}

/** Lifts the half second for which a new button ignores taps, so that every tap counts as a late one. */
export function liftTapGuard(page) {
  return page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('button { pointer-events: auto !important }');
    document.adoptedStyleSheets = [sheet];
  });
}
