import { examine } from '@/lib/doctor/examine';
import { diagnoseSchema, reportSchema } from '@/lib/doctor/schemas';
import { operation } from '../operation';

export const doctorOperations = {
  doctor: {
    examine: operation({
      method: 'POST',
      path: '/doctor',
      summary: 'Find out why a server or a card fails',
      description:
        'Answers 200 with a report, whatever it finds. Give `url` or `toolId`; more than a stored tool takes `admin`.',
      role: 'tester',
    })
      .input(diagnoseSchema)
      .output(reportSchema)
      .handler(({ context, input }) => examine(context, input)),
  },
};
