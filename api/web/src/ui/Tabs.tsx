import "./tabs.css";

interface Props<Name extends string> {
  label: string;
  titles: Record<Name, string>;
  chosen: Name;
  onChoose(name: Name): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Name extends string>({ label, titles, chosen, onChoose }: Props<Name>) {
  const names = Object.keys(titles) as Name[];

  function move(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step === undefined) return;
    const index = (names.indexOf(chosen) + step + names.length) % names.length;
    onChoose(names[index]!);
    ((event.currentTarget as HTMLElement).children[index] as HTMLElement).focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {names.map((name) => (
        <button
          role="tab"
          aria-selected={name === chosen}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {titles[name]}
        </button>
      ))}
    </div>
  );
}
