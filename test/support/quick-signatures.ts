import { checkSignaturesWith } from '../../src/game/record/ed25519.js';
import { loadSodiumCheck } from '../../src/server/keys/sodium.js';

// As `fairgammon serve` does. The tests of Ed25519 hold that the slower checks accept exactly the same.
checkSignaturesWith(loadSodiumCheck());
