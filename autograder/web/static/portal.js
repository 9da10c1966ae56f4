// A sign-in link keeps its token after the #, which never reaches a server's log.
const linkInput = document.querySelector("input[name=link]");
function signIn() {
  if (linkInput && location.hash.length > 1) {
    linkInput.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    linkInput.form.submit();
  }
}
addEventListener("hashchange", signIn);
signIn();

for (const input of document.querySelectorAll("input[data-limit-mb]")) {
  input.addEventListener("change", () => {
    const limitMb = input.dataset.limitMb;
    const isTooLarge = input.files.length && input.files[0].size > limitMb * 2 ** 20;
    input.setCustomValidity(isTooLarge ? `The limit is ${limitMb} MB. Clear the notebook's outputs, and save it again.` : "");
    input.reportValidity();
  });
}
