// Opens the kiosk as soon as staff have confirmed this screen's code.

const ASK_EVERY_MS = 1500;

const { status } = document.querySelector(".pairing-code").dataset;

async function check() {
  const answer = await fetch(status)
    .then((response) => response.json())
    .catch(() => null);
  if (answer?.paired) location.reload();
  else setTimeout(check, ASK_EVERY_MS);
}

setTimeout(check, ASK_EVERY_MS);
