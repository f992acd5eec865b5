import { pick } from '../../support/mutations.js';

const SPANS_MS = [4000, 12_000, 40_000, 3_600_000];

function lose(player, traffic, isNoticed) {
  player.onTraffic = (kind, line) => {
    if (kind !== traffic) return;
    player.onTraffic = () => {};
    line.cut(isNoticed);
  };
}

/** What befalls players whoever runs the server. */
export const MISHAPS = {
  'a reload'({ player }) {
    player.closeTabs();
    player.open();
  },
  'a second tab': ({ player }) => player.open(),
  'a second device, with the key': ({ player }) => player.open(player.newDevice()),
  'a second device, by the seat link': ({ player }) => player.open(player.linkedDevice()),
  'a second device, with the token alone': ({ player }) => player.open(player.newDevice(null)),
  'the first device again': ({ player }) => player.open(player.devices[0]),
  'a lost command': ({ player, random }) => lose(player, 'command', random() < 0.5),
  'a lost answer': ({ player, random }) => lose(player, 'answer', random() < 0.5),
};

/** These loosen what a device can know of the time, so they meet only an honest house. */
export const MISHAPS_OF_TIME = {
  'a sleep': ({ time, random }) => time.sleep(pick(random, SPANS_MS)),
  'a sleep, with a command on its way'({ player, time, random }) {
    player.onTraffic = (_kind, line) => {
      player.onTraffic = () => {};
      line.cut(false);
      time.sleep(pick(random, SPANS_MS));
    };
  },
  'a clock set forward'({ time, random }) {
    time.wallError += pick(random, SPANS_MS);
  },
  'a clock set back'({ time, random }) {
    time.wallError -= pick(random, SPANS_MS);
  },
  async 'a while away'({ player, time, random }) {
    player.closeTabs();
    await time.wait(pick(random, SPANS_MS.slice(0, -1)) * 3);
    player.open();
  },
};
