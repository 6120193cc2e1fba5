import type { Settings } from "kernreg/plot";

export interface Sample {
  /** In the menu. */
  name: string;
  title: string;
  credit: string;
  settings?: Settings;
}

/** By the name of their file in public/data/. */
export const SAMPLES: Record<string, Sample> = {
  economy: {
    name: "US inflation and jobs",
    title: "Half a century of American inflation and unemployment",
    credit: "Source: FRED, Federal Reserve Bank of St. Louis; US Bureau of Labor Statistics. Public domain.",
  },
  co2: {
    name: "CO₂ at Mauna Loa",
    title: "Carbon dioxide at Mauna Loa, week by week",
    credit: "Source: Keeling and Whorf (2004), Scripps Institution of Oceanography. Public domain.",
    settings: { points: "1601" },
  },
  engel: {
    name: "Engel’s households",
    title: "What Belgian households spent on food in the 1850s",
    credit: "Source: Ernst Engel (1857), by way of Koenker and Bassett (1982). Public domain.",
  },
  election: {
    name: "1996 election survey",
    title: "Who watched the news before the 1996 election",
    credit: "Source: American National Election Studies. Public domain.",
  },
  nile: {
    name: "The Nile at Aswan",
    title: "A century of the Nile’s flow at Aswan",
    credit: "Source: Cobb (1978), Biometrika 65. Public domain.",
  },
};
