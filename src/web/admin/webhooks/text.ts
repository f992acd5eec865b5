import { defineText } from '../../i18n.js';

export const deliveryText = defineText(
  {
    title: 'Webhooks',
    how: 'These results have not been accepted by the receiver yet, oldest first. Each is sent again until it is accepted. Times are UTC.',
    unconfigured: 'WEBHOOK_URL is not set, so nothing is being sent.',
    failing:
      '{failing, plural, =0 {No delivery is failing.} one {# delivery is failing.} other {# deliveries are failing.}}',
    refresh: 'Refresh',
    ended: 'Ended',
    pairing: 'Service and pairing',
    failure: 'Last failure',
    attempts: 'Attempts',
    next: 'Next attempt',
    resend: 'Send now',
    notAccepted: 'It was not accepted:',
    gone: 'This result is no longer in the queue. The receiver may just have accepted it.',
    queued: 'Being sent',
    stopped:
      'The receiver answered 410 Gone, so nothing is being sent. The results are kept. To go on, press Send now or set another WEBHOOK_URL.',
    drop: 'Drop',
    dropTitle: 'Drop this webhook?',
    dropWarning: 'It will never be sent. The service can still read the result from its feed of results.',
    dropped: 'Dropped',
  },
  {
    title: 'Вебхуки',
    how: 'Результаты, которые получатель ещё не принял, начиная со старых. Каждый отправляется, пока не будет принят. Время — UTC.',
    unconfigured: 'WEBHOOK_URL не задан, поэтому ничего не отправляется.',
    failing: '{failing, plural, =0 {Сбоев доставки нет.} other {Не доставлено: #.}}',
    refresh: 'Обновить',
    ended: 'Окончание',
    pairing: 'Сервис и пара',
    failure: 'Последний сбой',
    attempts: 'Попыток',
    next: 'Следующая попытка',
    resend: 'Отправить сейчас',
    notAccepted: 'Результат не принят:',
    gone: 'Этого результата уже нет в очереди. Возможно, получатель только что его принял.',
    queued: 'Отправляется',
    stopped:
      'Получатель ответил 410 Gone, поэтому отправка остановлена. Результаты сохранены. Чтобы продолжить, нажмите «Отправить сейчас» или задайте другой WEBHOOK_URL.',
    drop: 'Удалить',
    dropTitle: 'Удалить этот вебхук?',
    dropWarning:
      'Он больше не будет отправлен. Сервис по-прежнему сможет прочитать результат в своей ленте результатов.',
    dropped: 'Удалён',
  },
);
