const PATHS = {
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  upload: "M8 10V2.5M5 5.5l3-3 3 3M2.5 10v3.5h11V10",
  download: "M8 2.5V10M5 7l3 3 3-3M2.5 10v3.5h11V10",
  launch:
    "M8 1.5c2 2 2.5 5 2 9.5H6c-.5-4.5 0-7.5 2-9.5zM5.8 8L3.5 11v1.5L6 11M10.2 8l2.3 3v1.5L10 11M8 13v1.5",
  key: "M7.5 8.5L13.5 2.5M11.5 4.5l2 2M8 11a3 3 0 1 1-6 0 3 3 0 0 1 6 0z",
  help: "M5.5 5.5a2.5 2.5 0 1 1 3.7 2.2C8.4 8.2 8 8.7 8 10M8 13v.1",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
