// Preloaded into the database's worker thread. It logs each fsync to the file `fsyncs` in TEST_DISK, and
// fails as a disk would while a file named for the fault is there.
const fs = require('node:fs');
const { join } = require('node:path');

const { openSync, writeSync } = fs;
const control = (name) => join(process.env.TEST_DISK, name);
const log = openSync(control('fsyncs'), 'a');
const paths = new Map();

function failIf(fault, code) {
  if (fs.existsSync(control(fault))) throw Object.assign(new Error(code), { code });
}

fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  paths.set(descriptor, path);
  return descriptor;
};

fs.writeSync = (...args) => {
  if (fs.existsSync(control('crash'))) process.exit(9);
  if (fs.existsSync(control('trap'))) throw new WebAssembly.RuntimeError('unreachable');
  failIf('full', 'ENOSPC');
  return writeSync(...args);
};

for (const name of ['fsyncSync', 'fdatasyncSync']) {
  const flush = fs[name];
  fs[name] = (descriptor) => {
    failIf('unflushable', 'EIO');
    flush(descriptor);
    writeSync(log, `${paths.get(descriptor)}\n`);
  };
}
