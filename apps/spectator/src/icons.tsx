const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7z",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  link: "M10 14l4-4M9 9l-3.5 3.5a4.2 4.2 0 0 0 6 6L15 15M15 15l3.5-3.5a4.2 4.2 0 0 0-6-6L9 9",
  save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  alert: "M12 5v9M12 18.5v.5",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 4v16M12 8h6M12 12h8M12 16h6",
  remark: "M4 5h16v11H11l-4 4v-4H4z",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 1 3 4v8c0 5 4 9 9 11z" fill="#e8553d" />
      <path d="m12 1 9 3v8c0 5-4 9-9 11z" fill="#2f86d6" />
      <path d="m7 16 10-9M17 16 7 7" stroke="#fff" stroke-width="1.8" stroke-linecap="round" />
    </svg>
  );
}
