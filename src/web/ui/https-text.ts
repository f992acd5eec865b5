import { defineText } from '../i18n.js';

export const httpsText = defineText(
  {
    title: 'Signing in needs HTTPS',
    why: 'This connection is not encrypted, so anybody on the network could read a password. You can still play as a guest.',
    ifYours: 'If you run this site',
    local: 'On the server’s own machine, open it as <code>localhost</code>.',
    tls: 'To turn on HTTPS, set <code>TLS_CERT</code> and <code>TLS_KEY</code> to the files of a certificate and its key.',
    proxy:
      'Or put an HTTPS proxy in front of it that sends <code>X-Forwarded-Proto</code>, and set <code>TRUST_PROXY</code> to the proxy’s address. The Docker Compose file does this for you.',
    container:
      'To try a container on your own machine, run it with <code>-p 127.0.0.1:3000:3000</code> and <code>-e PUBLIC_URL=http://localhost:3000</code>.',
  },
  {
    title: 'Для входа нужен HTTPS',
    why: 'Это соединение не зашифровано, и пароль мог бы прочесть любой в этой сети. Играть как гость можно и так.',
    ifYours: 'Если это ваш сайт',
    local: 'На самом сервере откройте его по адресу <code>localhost</code>.',
    tls: 'Чтобы включить HTTPS, укажите в <code>TLS_CERT</code> и <code>TLS_KEY</code> файлы сертификата и его ключа.',
    proxy:
      'Или поставьте перед ним HTTPS-прокси, который передаёт <code>X-Forwarded-Proto</code>, и укажите его адрес в <code>TRUST_PROXY</code>. В файле Docker Compose это уже сделано.',
    container:
      'Чтобы попробовать контейнер на своём компьютере, запустите его с <code>-p 127.0.0.1:3000:3000</code> и <code>-e PUBLIC_URL=http://localhost:3000</code>.',
  },
);
