import { setToken, token, tokenRefused } from "../api/token";
import { closeForm } from "../state/screen";
import { Dialog, Field, type Answers } from "../ui/Dialog";
import { Failure } from "../ui/Status";

function use(answers: Answers) {
  const text = answers("token") ?? "";
  if (!/^[!-~]*$/.test(text)) throw new Error("a token has only visible ASCII characters");
  setToken(text);
  closeForm();
}

export function Token() {
  const isWrong = tokenRefused.value && token.value !== "";
  return (
    <Dialog title="Access token" action="Use token" onSubmit={use}>
      <Field label="Token">
        <input name="token" type="password" autocomplete="off" />
      </Field>
      <p class="muted">
        It is one from the service’s <code>--token-file</code>, and is kept until this tab closes.
        {token.value && " Leave it empty to forget the one in use."}
      </p>
      {isWrong && <Failure error={new Error("the service does not know that token")} />}
    </Dialog>
  );
}
