import { form } from "../state/screen";
import { snapshot } from "../state/world";
import { Help } from "./Help";
import { Import } from "./Import";
import { Launch } from "./Launch";
import { NewSave } from "./NewSave";
import { Token } from "./Token";

export function OpenForm() {
  const open = form.value;
  switch (open?.kind) {
    case "new":
      return <NewSave />;
    case "token":
      return <Token />;
    case "help":
      return <Help />;
    case "import":
      return <Import file={open.file} />;
    case "launch":
      return (
        snapshot.value && (
          <Launch save={snapshot.value.save} file={open.file} design={open.design} />
        )
      );
    default:
      return null;
  }
}
