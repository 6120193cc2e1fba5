import { smooth } from "kernreg";

export default {
  test() {
    try {
      smooth([0, 1, 2], [1, 3, 5]);
    } catch ({ code, message }) {
      console.log(code, message);
    }
  },
};
